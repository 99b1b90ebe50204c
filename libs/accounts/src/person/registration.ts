import { newId, type Work } from '@stagedoor/journal';
import { hashPassword, PasswordRow } from '../sign-in/passwords';
import { people } from './person';
import { PersonRegistered } from './person.events';

interface Registration {
  readonly name: string;
  readonly email: string;
  readonly password: string;
  readonly admin: boolean;
}

/** Gives a new person an account, in their own name, and returns their id. */
export async function registerPerson(work: Work, { password, ...details }: Registration): Promise<string> {
  const person = newId();
  const hash = await hashPassword(password);
  work.attribute({ actor: { kind: 'person' }, person });
  await work.change(people, person, () => [PersonRegistered(details)]);
  work.write((db) => db.insert(PasswordRow, { person, hash }));
  return person;
}
