import { existsSync, rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { readBackupFile } from '../backup/backup-file';
import { fetchBackup } from '../backup/backup-socket';
import { dump } from '../backup/dump';
import { readEnvironment, type Environment } from '../settings/environment';
import { failsTo, StartError } from '../start-error';
import { dataFolderOf, FolderInUse, storedSecret } from '../storage/data-folder';
import { placeOf } from '../storage/place';
import { withExistingStorage } from '../storage/storage';

/** Resolves with the number of its rows, once it has been read back. */
async function write(environment: Environment, file: string): Promise<number> {
  const folder = dataFolderOf(environment);
  await withExistingStorage(environment, ({ database, secret }) => dump(database, secret, file)).catch(
    (error: unknown) => {
      if (!(error instanceof FolderInUse)) throw error;
      return fetchBackup(folder, file);
    },
  );
  let rows = 0;
  await readBackupFile(
    file,
    environment.STAGEDOOR_SECRET ?? storedSecret(folder),
    (part) => (rows += 'rows' in part ? part.rows.length : 0),
  );
  return rows;
}

export async function backup(file: string): Promise<void> {
  const environment = readEnvironment(process.env);
  if (file === '-')
    throw new StartError('A backup is read back, so it needs a file and not standard output.');
  if (existsSync(file)) throw new StartError(`${file} exists already. Give the backup a name of its own.`);
  const unfinished = `${file}.${process.pid}.unfinished`;
  process.on('exit', () => {
    rmSync(unfinished, { force: true });
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  const rows = await write(environment, unfinished).catch(failsTo(`back up to ${file}`));
  await rename(unfinished, file);
  console.log(`Wrote ${rows} rows of ${placeOf(environment)} to ${file}.`);
  const place =
    environment.STAGEDOOR_SECRET === undefined
      ? join(dataFolderOf(environment), 'secret')
      : 'STAGEDOOR_SECRET';
  console.log(
    `Restoring needs the root secret, which is in ${place} and not in the backup. Keep a copy of it elsewhere.`,
  );
}
