import { connectDatabase, openDatabase, type Database, type DatabaseOptions } from '@stagedoor/journal';
import { entities } from '../areas';
import { migrations } from '../migrations/migrations';
import type { Environment } from '../settings/environment';
import { Shutdown } from '../shutdown';
import { failsTo, StartError } from '../start-error';
import { dataFolderOf, holdsDatabase, openDataFolder } from './data-folder';
import { identifyInstallation, requireInstallation } from './installation';

export interface Storage {
  readonly database: Database;
  readonly connection: DatabaseOptions['connection'];
  readonly secret: string;
  readonly installation: string;
  /** The data folder, when the database is embedded. */
  readonly folder: string | undefined;
  /** Likewise. It resolves with the reason if the database stops for good. */
  readonly failure: Promise<string> | undefined;
}

interface Manner {
  /** Neither migrates nor sets up: a backup before an upgrade must still be one of the release before. */
  readonly asItIs?: boolean;
}

/** Opens the database that the settings name, migrated. */
export async function openStorage(
  environment: Environment,
  shutdown: Shutdown,
  { asItIs }: Manner = {},
): Promise<Storage> {
  const { DATABASE_URL, STAGEDOOR_SECRET = '' } = environment;
  const folder = DATABASE_URL === undefined ? await openDataFolder(environment) : undefined;
  shutdown.defer(() => folder?.close());

  const { connection, secret } = folder ?? {
    connection: { connectionString: DATABASE_URL },
    secret: STAGEDOOR_SECRET,
  };
  const database = await (asItIs ? connectDatabase : openDatabase)({
    connection,
    entities,
    migrations,
  }).catch(failsTo(folder ? 'open the embedded database' : 'use the database at DATABASE_URL'));
  shutdown.defer(() => database.destroy());

  const installation = await (asItIs ? requireInstallation : identifyInstallation)(database, secret);
  return { database, connection, secret, installation, folder: folder?.path, failure: folder?.failure };
}

/** For a command that works on what is there, and so must not take a mistyped folder for a new installation. */
export async function withExistingStorage<Result>(
  environment: Environment,
  use: (storage: Storage) => Promise<Result>,
  manner?: Manner,
): Promise<Result> {
  if (environment.DATABASE_URL === undefined && !holdsDatabase(dataFolderOf(environment))) {
    throw new StartError(
      `${dataFolderOf(environment)} holds no database. Set STAGEDOOR_DATA_DIR or DATABASE_URL as for the server.`,
    );
  }
  const shutdown = new Shutdown();
  try {
    return await use(await openStorage(environment, shutdown, manner));
  } finally {
    await shutdown.run();
  }
}
