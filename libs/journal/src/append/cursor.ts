import { Injectable } from '@nestjs/common';
import { now, SECOND, type Envelope, type Event } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { EventCatalogue, type JoinedRow } from '../streams/event-catalogue';

/** A place in the journal's one order, which `events` and `activity` share. */
export interface Position {
  readonly tx: string;
  readonly seq: string;
}

export const START: Position = { tx: '0', seq: '0' };

/**
 * Follows a table without skipping. The sequence alone would skip, because 11 can commit before 10. Below the
 * oldest running transaction nothing more can appear, so that is as far as the cursor reads.
 */
@Injectable()
export class Cursor {
  constructor(
    private readonly database: DataSource,
    private readonly catalogue: EventCatalogue,
  ) {}

  async read(
    table: 'events' | 'activity',
    after: Position,
    limit = 500,
  ): Promise<(Event & Envelope & Position)[]> {
    const rows = await this.database.query<(JoinedRow & Position)[]>(
      `SELECT journal.*, contents.fields
         FROM ${table} AS journal LEFT JOIN contents ON contents.id = journal.content_id
        WHERE (tx, seq) > ($1, $2) AND tx < journal_tx(pg_snapshot_xmin(pg_current_snapshot()))
        ORDER BY tx, seq LIMIT $3`,
      [after.tx, after.seq, limit],
    );
    return rows.map((row) => ({ ...this.catalogue.decode(row), tx: row.tx, seq: row.seq }));
  }
}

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
