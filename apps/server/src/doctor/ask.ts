import pg from 'pg';
import { ails, PATIENCE } from './check';

/** The first row of a statement's answer, on a connection of its own. */
export async function ask<Row extends object>(
  connectionString: string,
  statement: string,
): Promise<Row | undefined> {
  const client = new pg.Client({
    connectionString,
    connectionTimeoutMillis: PATIENCE,
    query_timeout: PATIENCE,
  });
  await client
    .connect()
    .catch(
      ails(
        'PostgreSQL cannot be used',
        'Start it, and check the host, the password and the database in DATABASE_URL.',
      ),
    );
  const { rows } = await client
    .query<Row>(statement)
    .catch(ails('A query failed', 'Make the role in DATABASE_URL the owner of its database.'))
    .finally(() => client.end());
  return rows[0];
}
