import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

type Query = (statement: string) => Promise<Record<string, string>[]>;

/** Opens the database of a stopped server, of either kind, without any of Stagedoor's own code. */
export async function withDatabase<Result>(
  { DATABASE_URL, STAGEDOOR_DATA_DIR = '' }: Record<string, string | undefined>,
  use: (query: Query) => Promise<Result>,
): Promise<Result> {
  if (DATABASE_URL) {
    const client = new pg.Client(DATABASE_URL);
    await client.connect();
    return use(async (statement) => (await client.query<Record<string, string>>(statement)).rows).finally(
      () => client.end(),
    );
  }
  const engine = await PGlite.create(join(STAGEDOOR_DATA_DIR, 'database'));
  return use(async (statement) => (await engine.query<Record<string, string>>(statement)).rows).finally(() =>
    engine.close(),
  );
}

/** Every row of every table as text, the job queue's too. */
export async function dump(query: Query): Promise<Record<string, unknown[]>> {
  const tables = await query(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const contents: Record<string, unknown[]> = {};
  for (const { name = '' } of tables) {
    const rows = await query(`SELECT whole::text AS text FROM ${name} AS whole ORDER BY 1`);
    contents[name] = rows.map(({ text }) => text);
  }
  return contents;
}
