import { Email, PersonRow, resetPage } from '@stagedoor/accounts';
import { Keyring } from '@stagedoor/gate';
import { publicUrlOf, readEnvironment, type Environment } from '../settings/environment';
import { StartError } from '../start-error';
import { dataFolderOf, FolderInUse, storedSecret } from '../storage/data-folder';
import { placeOf } from '../storage/place';
import { requireUpToDate, withExistingStorage } from '../storage/storage';

/** Prints a reset link. It needs only the root secret, so it works while the server holds the embedded database. */
export async function resetPassword(typed: string, { dropTwoFactor = false }): Promise<void> {
  const email = Email.safeParse(typed).data;
  if (email === undefined) throw new StartError(`“${typed}” is not an email address.`);
  const environment = readEnvironment(process.env);
  const secret = await secretFor(environment, email).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    console.error(
      `The server has the database open, so the link will tell you if no account has the address ${email}.`,
    );
    return environment.STAGEDOOR_SECRET ?? storedSecret(dataFolderOf(environment));
  });
  console.error('This link works once, within an hour. It signs every device out and disconnects every app.');
  console.log(
    publicUrlOf(environment, environment.PORT) + resetPage(new Keyring({ secret }), email, dropTwoFactor),
  );
}

function secretFor(environment: Environment, email: string): Promise<string> {
  return withExistingStorage(environment, async (storage) => {
    await requireUpToDate(storage);
    if (await storage.database.manager.existsBy(PersonRow, { email })) return storage.secret;
    throw new StartError(`No account has the address ${email} in ${placeOf(environment)}.`);
  });
}
