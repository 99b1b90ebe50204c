import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { randomToken } from '@stagedoor/gate';
import { lockFolder, openEmbedded, type Embedded } from '@stagedoor/journal';
import envPaths from 'env-paths';
import type { Environment } from '../settings/environment';
import { failsTo, StartError } from '../start-error';

interface DataFolder extends Embedded {
  readonly path: string;
  readonly secret: string;
}

export class FolderInUse extends StartError {}

/** Adds what the command at hand can do about it. */
export function ifInUse(advice: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof FolderInUse ? new StartError(`${error.message} ${advice}`) : error;
  };
}

export function dataFolderOf({ STAGEDOOR_DATA_DIR }: Environment): string {
  return resolve(STAGEDOOR_DATA_DIR ?? envPaths('stagedoor', { suffix: '' }).data);
}

export function holdsDatabase(folder: string): boolean {
  return existsSync(join(folder, 'database'));
}

/** Claims the data folder, and opens the embedded database in it. */
export function openDataFolder(environment: Environment): Promise<DataFolder> {
  const path = dataFolderOf(environment);
  return open(path, environment.STAGEDOOR_SECRET).catch(
    failsTo(`open the data folder ${path} (STAGEDOOR_DATA_DIR)`),
  );
}

async function open(path: string, givenSecret: string | undefined): Promise<DataFolder> {
  const unlock = lockFolder(path);
  if (!unlock) throw new FolderInUse(`The data folder ${path} is in use by another Stagedoor.`);
  try {
    const secret = givenSecret ?? storedSecret(path);
    const embedded = await openEmbedded(join(path, 'database'));
    return { ...embedded, path, secret, close: () => embedded.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Generated before the database is, and never after. */
export function storedSecret(folder: string): string {
  const file = join(folder, 'secret');
  if (!existsSync(file)) {
    if (holdsDatabase(folder))
      throw new StartError(
        `The database’s root secret is not in ${file}. Put it there, or set STAGEDOOR_SECRET.`,
      );
    writeFileSync(`${file}.unfinished`, `${randomToken()}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.unfinished`, file);
  }
  return readFileSync(file, 'utf8').trim();
}
