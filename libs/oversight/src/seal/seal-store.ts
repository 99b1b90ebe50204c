import { SETTLED, START, type Position } from '@stagedoor/journal';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { isDropped } from './seal-check';
import type { Seal } from './seal';

export const TABLES = ['events', 'activity'] as const;
export type Table = (typeof TABLES)[number];

export const ROWS_A_SEAL = 1000;

/** A row as it is sealed: every column, with the time to the microsecond. */
export interface SealedRow extends Position {
  readonly at: string;
  readonly content_id: string | null;
  readonly content_digest: string | null;
}

const COLUMNS = `tx, seq, type, schema_version, to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') AS at,
  actor, person, connection, channel, call, data, content_id, content_digest`;

const Day = z.iso.date().nullable();

export class SealStore {
  constructor(readonly db: EntityManager) {}

  async newest(subject?: Seal['subject']): Promise<Seal | undefined> {
    const [seal] = await this.db.query<Seal[]>(
      `SELECT * FROM seals ${subject ? `WHERE subject = '${subject}'` : ''} ORDER BY number DESC LIMIT 1`,
    );
    return seal;
  }

  async numbered(number: number): Promise<Seal | undefined> {
    return (await this.db.query<Seal[]>('SELECT * FROM seals WHERE number = $1', [number]))[0];
  }

  /** Says whether they went in. They do not if another worker has gone on from the same seal. */
  async append(seals: readonly Seal[]): Promise<boolean> {
    return this.db.transaction(async (db) => {
      await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:seals', 0))`);
      const taken = await db.query<unknown[]>('SELECT FROM seals WHERE number >= $1 LIMIT 1', [
        seals[0]?.number,
      ]);
      if (taken.length === 0)
        await db.query('INSERT INTO seals SELECT * FROM jsonb_populate_recordset(NULL::seals, $1)', [
          JSON.stringify(seals),
        ]);
      return taken.length === 0;
    });
  }

  /** The next rows below which nothing more can appear. */
  settledAfter(table: Table, after: Position): Promise<SealedRow[]> {
    return this.rows(table, after, SETTLED, [], ROWS_A_SEAL);
  }

  countAfter(table: Table, { tx, seq }: Position): Promise<number> {
    return this.count(`${table} WHERE (tx, seq) > ($1, $2)`, [tx, seq]);
  }

  countUpTo(table: Table, { tx, seq }: Position): Promise<number> {
    return this.count(`${table} WHERE (tx, seq) <= ($1, $2)`, [tx, seq]);
  }

  /** Rows that name a transaction which has not begun, and which sealing would therefore never reach. */
  countAhead(table: Table): Promise<number> {
    return this.count(`${table} WHERE tx >= journal_tx(pg_snapshot_xmax(pg_current_snapshot()))`, []);
  }

  /** Each seal up to a number, with the rows that lie in its range. */
  async *walk(upTo: number, droppedBefore: string): AsyncGenerator<{ seal: Seal; rows: SealedRow[] }> {
    const reached = new Map<string, Position>();
    const [oldest] = await this.db.query<{ day: string | null }[]>(
      `SELECT to_char(min(at) AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day FROM activity`,
    );
    const goneBefore = oldest?.day && oldest.day < droppedBefore ? oldest.day : droppedBefore;
    for (let after = 0; after < upTo;) {
      const seals = await this.db.query<Seal[]>(
        'SELECT * FROM seals WHERE number > $1 AND number <= $2 ORDER BY number LIMIT 500',
        [after, upTo],
      );
      for (const seal of seals) {
        const { subject, day, tx, seq } = seal;
        const hasRows =
          (subject === 'events' || subject === 'activity') &&
          Day.safeParse(day).success &&
          !isDropped(seal, goneBefore);
        const inDay = day === null ? '' : ` AND at >= $5 AND at < $5::timestamptz + interval '24 hours'`;
        const values = [tx, seq, ...(day === null ? [] : [`${day}T00:00Z`])];
        const key = `${subject} ${day ?? ''}`;
        yield {
          seal,
          rows: hasRows
            ? await this.rows(
                subject,
                reached.get(key) ?? START,
                `(tx, seq) <= ($3, $4)${inDay}`,
                values,
                2 * ROWS_A_SEAL,
              )
            : [],
        };
        reached.set(key, seal);
      }
      after = seals.at(-1)?.number ?? upTo;
    }
  }

  private async count(from: string, values: unknown[]): Promise<number> {
    return Number(
      (await this.db.query<{ count: string }[]>(`SELECT count(*) FROM ${from}`, values))[0]?.count,
    );
  }

  private rows(
    table: Table,
    after: Position,
    condition: string,
    values: unknown[],
    limit: number,
  ): Promise<SealedRow[]> {
    return this.db.query(
      `SELECT ${table === 'events' ? 'stream, version,' : ''} ${COLUMNS} FROM ${table}
       WHERE (tx, seq) > ($1, $2) AND ${condition} ORDER BY tx, seq LIMIT ${limit}`,
      [after.tx, after.seq, ...values],
    );
  }
}
