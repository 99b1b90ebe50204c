import type { Database } from '@stagedoor/journal';
import { now } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import { writeBackupFile, type Part } from './backup-file';

const ROWS_A_PART = 200;

/** Those that others refer to come first. A restored copy is an installation of its own, with its own queue and rate limits. */
export function tablesIn(db: EntityManager): Promise<{ name: string; bulky: boolean }[]> {
  return db.query(
    `SELECT oid::regclass::text AS name, EXISTS (SELECT FROM pg_attribute WHERE attrelid = class.oid AND atttypid = 'bytea'::regtype) AS bulky
     FROM pg_class AS class
     WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition AND relpersistence = 'p'
       AND relname NOT IN ('installation', 'migrations')
     ORDER BY EXISTS (SELECT FROM pg_constraint WHERE conrelid = class.oid AND contype = 'f'), relname`,
  );
}

async function* partsOf(db: EntityManager): AsyncGenerator<Part> {
  const days = await db.query<{ day: string }[]>(`SELECT DISTINCT at::date::text AS day FROM activity`);
  yield { days: days.map(({ day }) => day) };
  for (const { name, bulky } of await tablesIn(db)) {
    await db.query(`DECLARE dump NO SCROLL CURSOR FOR SELECT whole::text AS text FROM ${name} AS whole`);
    for (;;) {
      const rows = await db.query<{ text: string }[]>(`FETCH ${bulky ? 1 : ROWS_A_PART} FROM dump`);
      if (rows.length === 0) break;
      yield { table: name, rows: rows.map(({ text }) => text) };
    }
    await db.query('CLOSE dump');
  }
  yield* await db.query<Part[]>(
    `SELECT sequencename AS sequence, last_value::text AS value FROM pg_sequences
     WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename NOT LIKE 'migrations%'`,
  );
}

/** All of one instant, with no more than a few rows in memory. */
export function dump(database: Database, secret: string, file: string): Promise<void> {
  return database.transaction('REPEATABLE READ', async (db) => {
    // The lock comes before the snapshot, or retention could drop a day that the snapshot's seals still cover.
    await db.query(
      `LOCK activity IN ACCESS SHARE MODE; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'`,
    );
    const migrations = await db.query<{ name: string }[]>('SELECT name FROM migrations ORDER BY timestamp');
    await writeBackupFile(
      file,
      secret,
      { at: now().toISOString(), migrations: migrations.map(({ name }) => name) },
      partsOf(db),
    );
  });
}
