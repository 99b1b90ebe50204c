import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { connectDatabase } from '@stagedoor/journal';
import { OutsideCopy, sealingKeyOf } from '@stagedoor/oversight';
import { readBackupFile } from '../backup/backup-file';
import { fill } from '../backup/fill';
import { migrations } from '../migrations/migrations';
import { readEnvironment, type Environment } from '../settings/environment';
import { Shutdown } from '../shutdown';
import { failsTo, StartError } from '../start-error';
import { dataFolderOf, ifInUse, openDataFolder, storedSecret } from '../storage/data-folder';
import { placeOf } from '../storage/place';

function secretOf(environment: Environment): string {
  const folder = dataFolderOf(environment);
  if (environment.STAGEDOOR_SECRET !== undefined) return environment.STAGEDOOR_SECRET;
  if (existsSync(join(folder, 'secret'))) return storedSecret(folder);
  throw new StartError(
    `Restoring needs the backup’s root secret. Put it into ${join(folder, 'secret')}, or set STAGEDOOR_SECRET.`,
  );
}

function progressOver(total: number): (rows: number) => void {
  let [done, said] = [0, 0];
  return (rows) => {
    done += rows;
    const tenths = Math.floor((10 * done) / total);
    if (tenths > said) console.error(`${10 * tenths}% of ${total} rows`);
    said = tenths;
  };
}

/** It names a seal that the backup lacks, which would rightly read as a record that was cut off. */
async function setSealAside(environment: Environment, secret: string): Promise<void> {
  const { file } = new OutsideCopy(dataFolderOf(environment), sealingKeyOf(secret));
  if (!existsSync(file)) return;
  const aside = `${file}.before-${Date.now()}`;
  await rename(file, aside);
  console.log(`The newest seal from before the restore is now ${aside}.`);
}

export async function restore(file: string): Promise<void> {
  const environment = readEnvironment(process.env);
  const secret = secretOf(environment);
  // The whole file is checked before anything is opened.
  let total = 0;
  const head = await readBackupFile(
    file,
    secret,
    (part) => (total += 'rows' in part ? part.rows.length : 0),
  ).catch(failsTo(`read ${file}`));
  const itsOwn = migrations.filter(({ name }) => head.migrations.includes(name));
  if (itsOwn.length < head.migrations.length)
    throw new StartError(`${file} is from a newer release of Stagedoor. Restore it with that one.`);

  const shutdown = new Shutdown();
  try {
    const folder =
      environment.DATABASE_URL === undefined
        ? await openDataFolder(environment).catch(ifInUse('Set STAGEDOOR_DATA_DIR to a new folder.'))
        : undefined;
    shutdown.defer(() => folder?.close());
    const connection = folder?.connection ?? { connectionString: environment.DATABASE_URL };
    const database = await connectDatabase({ connection, entities: [], migrations: itsOwn }).catch(
      failsTo('use the database'),
    );
    shutdown.defer(() => database.destroy());
    await fill(database, file, secret, progressOver(total)).catch(failsTo(`restore ${file}`));
  } finally {
    await shutdown.run();
  }
  await setSealAside(environment, secret);
  console.log(
    `Restored the state of ${head.at} into ${placeOf(environment)}. At the next start, each person is told which apps are connected.`,
  );
  if (environment.STAGEDOOR_SECRET !== undefined)
    console.log('Every start needs this same STAGEDOOR_SECRET.');
}
