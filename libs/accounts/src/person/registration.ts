import { newId, type Work } from '@stagedoor/journal';
import { storePassword } from '../password/passwords';
import { people } from './person';
import { PersonRegistered } from './person.events';
import { setPassword } from './person.rules';

interface Registration {
  readonly name: string;
  readonly email: string | null;
  readonly password?: string;
  readonly admin: boolean;
}

/** Gives a new person an account, in their own name, and returns their id. */
export async function registerPerson(work: Work, { password, ...details }: Registration): Promise<string> {
  const person = newId();
  work.attribute({ actor: { kind: 'person' }, person });
  await work.change(people, person, () => [PersonRegistered(details)]);
  if (password !== undefined) {
    await work.change(people, person, setPassword);
    await storePassword(work, person, password);
  }
  return person;
}
