import { command, query } from '@stagedoor/gate';
import { Id, Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { people } from '../person/person';
import { INSTANCE, instance } from '../setup/instance';
import { Email, Password } from './credentials';
import { Passwords } from './passwords';
import { Sessions } from './sessions';

export const getSession = query({
  name: 'session_get',
  title: 'Who is signed in',
  summary: 'Say who is signed in, if anyone, and whether the first account exists.',
  input: Nothing,
  output: z.object({
    setUp: z.boolean(),
    person: z.object({ id: z.string(), name: z.string(), email: z.string().nullable() }).nullable(),
  }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle(_, { work }) {
    const id = work.origin.person;
    const person = id === null ? undefined : await work.load(people, id);
    const setUp = (await work.load(instance, INSTANCE)) !== undefined;
    return { setUp, person: id !== null && person ? { id, ...person } : null };
  },
});

export const startSession = command({
  name: 'session_start',
  title: 'Sign in',
  summary: 'Sign in with an email address and a password.',
  input: z.strictObject({ email: Email, password: Password }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ email, password }, { work, use, browser }) {
    const person = await use(Passwords).owner(email, password, browser.address);
    if (person === undefined)
      throw new Refusal('wrong_credentials', 'The email address or the password is wrong.');
    use(Sessions).start(work, browser, person);
    return {};
  },
});

export const endSession = command({
  name: 'session_end',
  title: 'Sign out',
  summary: 'Sign this browser out. Connected apps stay connected.',
  input: Nothing,
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  handle(_, { work, use, browser }) {
    use(Sessions).end(work, browser);
    return {};
  },
});

export const confirmIdentity = command({
  name: 'identity_confirm',
  title: 'Confirm your identity',
  summary:
    'Confirm your identity for one consent request or, without one, for five minutes of account and connection changes.',
  input: z.strictObject({ request: Id.optional(), password: Password }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ request, password }, { work, use, browser, person }) {
    const email = (await work.load(people, person))?.email ?? '';
    if ((await use(Passwords).owner(email, password, browser.address)) !== person) {
      throw new Refusal('wrong_credentials', 'The password is wrong.');
    }
    use(Sessions).confirm(work, browser, request);
    return {};
  },
});
