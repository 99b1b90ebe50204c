import { connectDatabase, migrate, type Database, type DatabaseOptions } from '@stagedoor/journal';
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

type Connected = Omit<Storage, 'installation'>;

function failsToUse(embedded: unknown): (error: unknown) => never {
  return failsTo(embedded ? 'open the embedded database' : 'use the database at DATABASE_URL');
}

async function connect(environment: Environment, shutdown: Shutdown): Promise<Connected> {
  const { DATABASE_URL, STAGEDOOR_SECRET = '' } = environment;
  const folder = DATABASE_URL === undefined ? await openDataFolder(environment) : undefined;
  shutdown.defer(() => folder?.close());

  const { connection, secret } = folder ?? {
    connection: { connectionString: DATABASE_URL },
    secret: STAGEDOOR_SECRET,
  };
  const database = await connectDatabase({ connection, entities, migrations }).catch(failsToUse(folder));
  shutdown.defer(() => database.destroy());
  return { database, connection, secret, folder: folder?.path, failure: folder?.failure };
}

export function bringUpToDate({ database, folder }: Connected): Promise<void> {
  return database.transaction(migrate).catch(failsToUse(folder));
}

/** For a command that needs this release's tables, and must not migrate under a server of the last one. */
export async function requireUpToDate({ database }: Connected): Promise<void> {
  const { length } = await database.query<unknown[]>('SELECT FROM migrations');
  if (length > migrations.length)
    throw new StartError('The database was last used by a newer release of Stagedoor. Use that release.');
  if (length < migrations.length)
    throw new StartError(
      'The database was last used by an older release of Stagedoor. Use that release, or first start this one, which migrates it.',
    );
}

/** Opens the database that the settings name, migrated, and sets up an empty one. */
export async function openStorage(environment: Environment, shutdown: Shutdown): Promise<Storage> {
  const connected = await connect(environment, shutdown);
  await bringUpToDate(connected);
  return { ...connected, installation: await identifyInstallation(connected.database, connected.secret) };
}

/** For a command that works on what is there. It changes nothing, and takes no mistyped place for a new installation. */
export async function withExistingStorage<Result>(
  environment: Environment,
  use: (storage: Connected) => Promise<Result>,
): Promise<Result> {
  if (environment.DATABASE_URL === undefined && !holdsDatabase(dataFolderOf(environment))) {
    throw new StartError(
      `${dataFolderOf(environment)} holds no database. Set STAGEDOOR_DATA_DIR or DATABASE_URL as for the server.`,
    );
  }
  const shutdown = new Shutdown();
  try {
    const connected = await connect(environment, shutdown);
    await requireInstallation(connected.database, connected.secret);
    return await use(connected);
  } finally {
    await shutdown.run();
  }
}
