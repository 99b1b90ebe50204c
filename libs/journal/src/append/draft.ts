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

/** One use of a key that has room for only so many at a time. Times are in milliseconds since 1970. */
export interface Draw {
  readonly key: string;
  readonly room: number;
  readonly at: number;
  /** When the use stops counting. */
  readonly until: number;
  /** Hears that the commit found no room, and when there will be some. */
  onExhausted(until: number): void;
}

/** Everything that one decision wants committed, all or nothing. */
export interface Draft {
  readonly fence: Fence;
  readonly draws: readonly Draw[];
  readonly changes: readonly StreamChange[];
  readonly activity: readonly (Event & Envelope)[];
  readonly writes: readonly Write[];
}
