import {
  OutsideCopy,
  sealingKeyOf,
  textOfKey,
  verifyDatabase,
  verifyExport,
  type Verification,
} from '@stagedoor/oversight';
import { readEnvironment, type Environment } from '../settings/environment';
import { failsTo, StartError } from '../start-error';
import { dataFolderOf, holdsDatabase, ifInUse, storedSecret } from '../storage/data-folder';
import { placeOf } from '../storage/place';
import { requireUpToDate, withExistingStorage } from '../storage/storage';

/** That of the installation on this machine, if there is one. */
function ownKey(environment: Environment): string | undefined {
  const folder = dataFolderOf(environment);
  const secret = environment.STAGEDOOR_SECRET ?? (holdsDatabase(folder) ? storedSecret(folder) : undefined);
  return secret && textOfKey(sealingKeyOf(secret));
}

function checkDatabase(environment: Environment): Promise<Verification> {
  return withExistingStorage(environment, async (storage) => {
    await requireUpToDate(storage);
    console.error(`Checking ${placeOf(environment)}…`);
    const key = sealingKeyOf(storage.secret);
    return verifyDatabase(storage.database.manager, key, new OutsideCopy(dataFolderOf(environment), key));
  }).catch(ifInUse('Verify it there, under Admin › Proof, or stop it first.'));
}

export async function verify(file: string | undefined, { key }: { key?: string }): Promise<void> {
  const environment = readEnvironment(process.env);
  if (file === undefined && key !== undefined)
    throw new StartError('--key is for a file. The database is checked with its own key.');
  const { intact, finding } = await (file === undefined
    ? checkDatabase(environment)
    : verifyExport(file, key?.trim() ?? ownKey(environment)).catch(failsTo(`read ${file}`)));
  if (!intact) throw new StartError(finding);
  console.log(finding);
}
