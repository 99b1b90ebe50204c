import { Keyring } from '@stagedoor/gate';
import { newId, type Database } from '@stagedoor/journal';
import { StartError } from '../start-error';

export function secretCheckOf(secret: string): string {
  return new Keyring({ secret }).sign('installation', 'check');
}

/** The id of this database's Stagedoor. It refuses any secret but the one that the database began with. */
export async function identifyInstallation(
  database: Pick<Database, 'query'>,
  secret: string,
): Promise<string> {
  const check = secretCheckOf(secret);
  await database.query('INSERT INTO installation VALUES ($1, $2) ON CONFLICT DO NOTHING', [newId(), check]);
  const [row] = await database.query<{ id: string }[]>(
    'SELECT id FROM installation WHERE secret_check = $1',
    [check],
  );
  if (!row) throw new StartError('STAGEDOOR_SECRET is not the secret that this database was created with.');
  return row.id;
}
