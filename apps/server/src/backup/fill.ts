import { createPartition, migrate, newId, type Database } from '@stagedoor/journal';
import type { EntityManager } from 'typeorm';
import { StartError } from '../start-error';
import { identifyInstallation } from '../storage/installation';
import { readBackupFile, type Part } from './backup-file';
import { tablesIn } from './dump';

async function put(db: EntityManager, part: Part, tables: readonly string[]): Promise<void> {
  if ('days' in part) for (const day of part.days) await db.query(createPartition(new Date(day)));
  else if ('sequence' in part)
    await db.query('SELECT setval(quote_ident($1), $2)', [part.sequence, part.value]);
  else if (!tables.includes(part.table))
    throw new StartError(`The backup has a table ${part.table} that its release has not.`);
  else
    await db.query(`INSERT INTO ${part.table} SELECT * FROM unnest($1::text[]::${part.table}[])`, [
      part.rows,
    ]);
}

/** What is written from now on must sort after all that was. */
async function continueOrder(db: EntityManager): Promise<void> {
  const [row] = await db.query<{ last: string }[]>(
    'SELECT greatest(0, (SELECT max(tx) FROM events), (SELECT max(tx) FROM activity), (SELECT max(tx) FROM seals)) AS last',
  );
  await db.query(
    `CREATE OR REPLACE FUNCTION journal_tx(id xid8) RETURNS bigint LANGUAGE sql STABLE RETURN id::text::bigint + ${row?.last ?? '0'}`,
  );
}

/** In one transaction, the schema included, so a failure leaves the database empty. It must know the backup's migrations and no more. */
export function fill(
  database: Database,
  file: string,
  secret: string,
  onRows: (count: number) => void,
): Promise<void> {
  return database.transaction(async (db) => {
    if ((await db.query<unknown[]>('SELECT FROM pg_tables WHERE schemaname = current_schema()')).length > 0)
      throw new StartError(
        'The database is not empty. Restore into a new one, on which Stagedoor has never been started.',
      );
    await migrate(db);
    const tables = (await tablesIn(db)).map(({ name }) => name);
    await db.query(`TRUNCATE ${tables.join()}`);
    const { at } = await readBackupFile(file, secret, async (part) => {
      await put(db, part, tables);
      if ('rows' in part) onRows(part.rows.length);
    });
    await continueOrder(db);
    await identifyInstallation(db, secret);
    await db.query('INSERT INTO restorations VALUES ($1, $2)', [newId(), at]);
    await db.query(`ANALYZE ${tables.join()}`);
  });
}
