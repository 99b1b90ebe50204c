import type { Decider } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { EventCatalogue, JoinedRow } from './event-catalogue';

/** A stream's state as of one version. */
export interface Snapshot<State = unknown> {
  readonly version: number;
  readonly state: State | undefined;
}

export const EMPTY: Snapshot<never> = { version: 0, state: undefined };

const PAGE = 1000;

export function streamName(decider: Decider, id: string): string {
  return `${decider.name}:${id}`;
}

/** Folds in the events that a snapshot has not seen. */
export async function catchUp(
  db: EntityManager,
  catalogue: EventCatalogue,
  decider: Decider,
  stream: string,
  from: Snapshot,
): Promise<Snapshot> {
  const rows = await db.query<JoinedRow[]>(
    `SELECT events.*, contents.fields
       FROM events LEFT JOIN contents ON contents.id = events.content_id
      WHERE stream = $1 AND version > $2 ORDER BY version LIMIT ${PAGE}`,
    [stream, from.version],
  );
  const snapshot = {
    version: from.version + rows.length,
    state: rows.reduce((state, row) => decider.evolve(state, catalogue.decode(row)), from.state),
  };
  return rows.length < PAGE ? snapshot : catchUp(db, catalogue, decider, stream, snapshot);
}
