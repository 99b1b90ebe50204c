import type { Decider, Event } from '@stagedoor/kernel';
import type { EntityManager, ObjectType } from 'typeorm';
import type { StreamChange } from '../append/draft';

/** Tables that are derived from one kind of stream. `save` uses no clock and no network, and starts no job. */
export interface Projection<State = unknown, E extends Event = Event> {
  readonly decider: Decider<State, E>;
  readonly tables: readonly ObjectType<object>[];
  /** Makes the stream's rows match its state. */
  save(db: EntityManager, id: string, state: State): Promise<unknown>;
}

export function projection<State, E extends Event>(declaration: Projection<State, E>): Projection {
  return declaration;
}

export class Projections {
  constructor(private readonly all: readonly Projection[]) {}

  /** Runs inside the append's transaction, so a projection that fails takes its events with it. */
  async apply(db: EntityManager, { decider, id, state }: StreamChange): Promise<void> {
    for (const view of this.all) {
      if (view.decider === decider) await view.save(db, id, state);
    }
  }
}
