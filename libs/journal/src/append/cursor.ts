import { now, SECOND } from '@stagedoor/kernel';
import type { DataSource } from 'typeorm';

/** A place in the journal's one order, which `events` and `activity` share. */
export interface Position {
  readonly tx: string;
  readonly seq: string;
}

export const START: Position = { tx: '0', seq: '0' };

/**
 * The condition with which a reader follows a table without skipping. The sequence alone would skip, because 11 can commit
 * before 10. Below the oldest running transaction nothing more can appear.
 */
export const SETTLED = 'tx < journal_tx(pg_snapshot_xmin(pg_current_snapshot()))';

/** The age of the next row for a reader at that place, or 0 if there is none. */
export async function secondsBehind(
  db: Pick<DataSource, 'query'>,
  table: 'events' | 'activity',
  { tx, seq }: Position = START,
): Promise<number> {
  const [next] = await db.query<{ at: Date }[]>(
    `SELECT at FROM ${table} WHERE (tx, seq) > ($1, $2) ORDER BY tx, seq LIMIT 1`,
    [tx, seq],
  );
  return next ? Math.max(0, now().getTime() - next.at.getTime()) / SECOND : 0;
}
