import { Keyring } from '@stagedoor/gate';
import { newId, type Database } from '@stagedoor/journal';
import { StartError } from '../start-error';

export function secretCheckOf(secret: string): string {
  return new Keyring({ secret }).sign('installation', 'check');
}

/** The id of this database's Stagedoor. It refuses any secret but the one that the database began with. */
export async function requireInstallation(
  database: Pick<Database, 'query'>,
  secret: string,
): Promise<string> {
  if ((await database.query<unknown[]>(`SELECT WHERE to_regclass('installation') IS NULL`)).length > 0)
    throw new StartError(
      'Stagedoor has never been started on this database. Set STAGEDOOR_DATA_DIR or DATABASE_URL as for the server.',
    );
  const [row] = await database.query<{ id: string }[]>(
    'SELECT id FROM installation WHERE secret_check = $1',
    [secretCheckOf(secret)],
  );
  if (!row)
    throw new StartError(
      'The root secret is not the one that this database was created with. Set STAGEDOOR_SECRET to that one.',
    );
  return row.id;
}

/** The same, and a database that has none gets one. */
export async function identifyInstallation(
  database: Pick<Database, 'query'>,
  secret: string,
): Promise<string> {
  await database.query('INSERT INTO installation VALUES ($1, $2) ON CONFLICT DO NOTHING', [
    newId(),
    secretCheckOf(secret),
  ]);
  return requireInstallation(database, secret);
}
