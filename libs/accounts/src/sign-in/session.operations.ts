import { command, query, type CallContext } from '@stagedoor/gate';
import { Id, Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Mailer } from '../mail/mailer';
import { Passwords } from '../password/passwords';
import { people, personIn } from '../person/person';
import { instance, INSTANCE } from '../setup/instance';
import { Code, Codes } from '../two-factor/codes';
import { PasskeyAnswer, Passkeys } from '../two-factor/passkeys';
import { Confirmations } from './confirmations';
import { Email, Password } from './credentials';
import { stands } from './session-callers';
import { Sessions } from './sessions';

const Progress = z.object({
  awaitsCode: z.boolean().describe('Whether `session_finish` has yet to complete it.'),
});

async function halfSignedIn({ work, use, browser }: CallContext): Promise<string | undefined> {
  const session = await use(Sessions).find(browser);
  return session?.awaitsCode && stands(session, await work.load(people, session.person))
    ? session.person
    : undefined;
}

const getSession = query({
  name: 'session_get',
  title: 'Who is signed in',
  summary: 'Say who is signed in, if anyone, and how one can sign in or sign up here.',
  input: Nothing,
  output: Progress.extend({
    setUp: z.boolean(),
    openSignUp: z.boolean(),
    mail: z.boolean().describe('Whether the server sends mail.'),
    providers: z.array(z.object({ id: z.string(), name: z.string() })),
    person: z
      .object({ id: z.string(), name: z.string(), email: z.string().nullable(), admin: z.boolean() })
      .nullable(),
  }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle(_, context) {
    const { work, use } = context;
    const id = work.origin.person;
    const state = await work.load(instance, INSTANCE);
    return {
      setUp: state !== undefined,
      openSignUp: state?.openSignUp ?? false,
      mail: use(Mailer).canSend,
      providers: [...(state?.providers ?? [])],
      awaitsCode: id === null && (await halfSignedIn(context)) !== undefined,
      person: id === null ? null : { id, ...(await personIn(work, id)) },
    };
  },
});

const startSession = command({
  name: 'session_start',
  title: 'Sign in',
  summary: 'Sign in with an email address and a password.',
  input: z.strictObject({ email: Email, password: Password }),
  output: Progress,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ email, password }, { work, use, browser }) {
    const person = await use(Passwords).owner(work, email, password, browser.address);
    if (person === undefined)
      throw new Refusal('wrong_credentials', 'The email address or the password is wrong.');
    return use(Sessions).start(work, browser, person, 'password');
  },
});

const finishSession = command({
  name: 'session_finish',
  title: 'Finish signing in',
  summary: 'Sign in with a passkey, or complete a sign-in with an authenticator code or a recovery code.',
  input: z
    .strictObject({ code: Code.optional(), passkey: PasskeyAnswer.optional() })
    .refine((proofs) => Object.keys(proofs).length === 1, 'needs one of code and passkey'),
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ code = '', passkey }, context) {
    const { work, use, browser } = context;
    const person = passkey ? await use(Passkeys).owner(work, passkey) : await halfSignedIn(context);
    if (person === undefined) throw new Refusal('sign_in_required', 'That took too long. Sign in again.');
    if (!passkey) await use(Codes).spend(work, person, code);
    await use(Sessions).start(work, browser, person, passkey ? 'passkey' : 'code');
    return {};
  },
});

const endSession = command({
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

const confirmIdentity = command({
  name: 'identity_confirm',
  title: 'Confirm your identity',
  summary:
    'Confirm your identity for one consent request or, without one, for five minutes of account and connection changes. With two-factor on, the password is not enough.',
  input: z
    .strictObject({
      request: Id.optional(),
      password: Password.optional(),
      code: Code.optional(),
      passkey: PasskeyAnswer.optional(),
    })
    .refine(
      ({ password, code, passkey }) =>
        [password, code, passkey].filter((proof) => proof !== undefined).length === 1,
      'needs one of password, code and passkey',
    ),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ request, password = '', code, passkey }, { work, use, browser, person }) {
    const method = passkey ? 'passkey' : code === undefined ? 'password' : 'code';
    await use(Confirmations).note(work, browser, person, method, request);

    if (code !== undefined) await use(Codes).spend(work, person, code);
    else if (!passkey) await use(Passwords).confirm(work, person, password);
    else if ((await use(Passkeys).owner(work, passkey)) !== person) {
      throw new Refusal('wrong_credentials', 'That passkey belongs to another account.');
    }
    return {};
  },
});

export const sessionOperations = [getSession, startSession, finishSession, endSession, confirmIdentity];
