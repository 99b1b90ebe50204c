import type { Decider, Envelope, Event } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';

export interface StreamChange {
  readonly decider: Decider;
  readonly id: string;
  readonly stream: string;
  /** The version that the events follow. */
  readonly version: number;
  readonly events: readonly (Event & Envelope)[];
  readonly state: unknown;
}

export type Write = (db: EntityManager) => Promise<unknown>;

/** What a decision rested on. */
export interface Fence {
  readonly versions: ReadonlyMap<string, number>;
  readonly until: Date | undefined;
}

/** Everything that one decision wants committed, all or nothing. */
export interface Draft {
  readonly fence: Fence;
  readonly changes: readonly StreamChange[];
  readonly activity: readonly (Event & Envelope)[];
  readonly writes: readonly Write[];
}
