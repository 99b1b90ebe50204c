import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { randomToken } from '@stagedoor/gate';
import { lockFolder, openEmbedded, type Embedded } from '@stagedoor/journal';
import envPaths from 'env-paths';
import type { Environment } from '../settings/environment';
import { failsTo, StartError } from '../start-error';

export interface DataFolder extends Embedded {
  readonly path: string;
  readonly secret: string;
}

/** Claims the data folder, and opens the embedded database in it. */
export function openDataFolder({ STAGEDOOR_DATA_DIR, STAGEDOOR_SECRET }: Environment): Promise<DataFolder> {
  const path = resolve(STAGEDOOR_DATA_DIR ?? envPaths('stagedoor', { suffix: '' }).data);
  return open(path, STAGEDOOR_SECRET).catch(failsTo(`open the data folder ${path} (STAGEDOOR_DATA_DIR)`));
}

async function open(path: string, givenSecret: string | undefined): Promise<DataFolder> {
  const unlock = lockFolder(path);
  if (!unlock) {
    throw new StartError(
      `The data folder ${path} is in use by another Stagedoor. Stop that one, or set STAGEDOOR_DATA_DIR to another folder.`,
    );
  }
  try {
    const database = join(path, 'database');
    const secret = givenSecret ?? storedSecret(join(path, 'secret'), existsSync(database));
    const embedded = await openEmbedded(database);
    return { path, secret, connection: embedded.connection, close: () => embedded.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

function storedSecret(file: string, hasDatabase: boolean): string {
  if (!existsSync(file)) {
    if (hasDatabase)
      throw new StartError(`${file} is missing. Put it back, or set STAGEDOOR_SECRET as before.`);
    writeFileSync(`${file}.unfinished`, `${randomToken()}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.unfinished`, file);
  }
  return readFileSync(file, 'utf8').trim();
}
