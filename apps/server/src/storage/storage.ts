import { openDatabase, type Database, type DatabaseOptions } from '@stagedoor/journal';
import { entities } from '../areas';
import { migrations } from '../migrations/migrations';
import type { Environment } from '../settings/environment';
import type { Shutdown } from '../shutdown';
import { failsTo } from '../start-error';
import { openDataFolder } from './data-folder';
import { identifyInstallation } from './installation';

export interface Storage {
  readonly database: Database;
  readonly connection: DatabaseOptions['connection'];
  readonly secret: string;
  readonly installation: string;
  /** The data folder, when the database is embedded. */
  readonly folder: string | undefined;
}

/** Opens the database that the settings name, migrated. */
export async function openStorage(environment: Environment, shutdown: Shutdown): Promise<Storage> {
  const { DATABASE_URL, STAGEDOOR_SECRET = '' } = environment;
  const folder = DATABASE_URL === undefined ? await openDataFolder(environment) : undefined;
  shutdown.defer(() => folder?.close());

  const { connection, secret } = folder ?? {
    connection: { connectionString: DATABASE_URL },
    secret: STAGEDOOR_SECRET,
  };
  const database = await openDatabase({ connection, entities, migrations }).catch(
    failsTo(folder ? 'open the embedded database' : 'use the database at DATABASE_URL'),
  );
  shutdown.defer(() => database.destroy());

  const installation = await identifyInstallation(database, secret);
  return { database, connection, secret, installation, folder: folder?.path };
}
