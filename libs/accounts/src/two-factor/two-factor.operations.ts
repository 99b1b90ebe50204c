import { command, Keyring, query, type CallContext } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { Id, MINUTE, Name, Nothing, Refusal } from '@stagedoor/kernel';
import { Secret } from 'otpauth';
import { z } from 'zod';
import { Notifier } from '../notice/notifier';
import { hasTwoFactor, people, personIn, type Factor } from '../person/person';
import { addFactor, removeFactor } from '../person/person.rules';
import { Confirmations } from '../sign-in/confirmations';
import { Sessions } from '../sign-in/sessions';
import { TicketKind, Token } from '../sign-in/tickets';
import { authenticatorFor, Code, Codes, stepOf, wrongCode } from './codes';
import { PasskeyAnswer, Passkeys } from './passkeys';
import { AuthenticatorRow, dropOrphanedSecrets } from './two-factor.tables';

const Options = z.object({ options: z.unknown().describe('WebAuthn options, as JSON.') });
const RecoveryCodes = z.object({
  recoveryCodes: z.array(z.string()).describe('Shown this once. Empty if you have yours already.'),
});

const enrolments = new TicketKind<{ person: string; secret: string }>(
  'authenticator',
  15 * MINUTE,
  'That took too long. Start again.',
);

/** The first factor turns two-factor on, so what rested on the password alone ends with it. */
async function enrol(
  factor: Factor,
  { work, use, browser, person }: CallContext,
): Promise<z.input<typeof RecoveryCodes>> {
  const first = !hasTwoFactor(await personIn(work, person));
  await work.change(people, person, addFactor(factor));
  const what = factor.kind === 'passkey' ? 'A passkey' : 'An authenticator app';
  await use(Notifier).tellOfAccountChange(work, person, `${what} was added to your account`);
  if (!first) return { recoveryCodes: [] };

  use(Sessions).endOthers(work, browser, person);
  use(Confirmations).forget(work, browser);
  return { recoveryCodes: await use(Codes).renewRecovery(work, person) };
}

const beginAuthenticator = query({
  name: 'authenticator_begin',
  title: 'Begin to add an authenticator app',
  summary:
    'Get a secret for an authenticator app, as text and as the content of a QR code. Needs `identity_confirm`.',
  input: Nothing,
  output: z.object({ ticket: z.string(), secret: z.string(), uri: z.string() }),
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, { work, use, browser, person }) {
    await use(Confirmations).require(browser);
    const { email, name } = await personIn(work, person);
    const secret = new Secret().base32;
    const ticket = enrolments.issue(use(Keyring), { person, secret });
    return { ticket, secret, uri: authenticatorFor(secret, email ?? name).toString() };
  },
});

const addAuthenticator = command({
  name: 'authenticator_add',
  title: 'Add an authenticator app',
  summary: 'Finish `authenticator_begin` with a code from the app. Needs `identity_confirm`.',
  input: z.strictObject({ ticket: Token, code: Code }),
  output: RecoveryCodes,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ ticket, code }, context) {
    const { work, use, browser } = context;
    await use(Confirmations).require(browser);
    const { person, secret } = enrolments.redeem(work, use(Keyring), ticket);
    const lastStep = stepOf(secret, code, work.now);
    if (person !== context.person || lastStep === undefined) throw wrongCode();
    const row = { id: newId(), person, lastStep, secret: use(Keyring).encrypt('authenticator', secret) };
    work.write((db) => db.insert(AuthenticatorRow, row));
    return enrol({ id: row.id, kind: 'authenticator', name: 'Authenticator app' }, context);
  },
});

const beginPasskey = query({
  name: 'passkey_begin',
  title: 'Begin to add a passkey',
  summary: 'Get the options with which a browser creates a passkey. Needs `identity_confirm`.',
  input: Nothing,
  output: Options,
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, { work, use, browser, person }) {
    await use(Confirmations).require(browser);
    return { options: await use(Passkeys).creationOptions(person, await personIn(work, person)) };
  },
});

const addPasskey = command({
  name: 'passkey_add',
  title: 'Add a passkey',
  summary: 'Finish `passkey_begin` with the browser’s answer. Needs `identity_confirm`.',
  input: z.strictObject({ name: Name, passkey: PasskeyAnswer }),
  output: RecoveryCodes,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ name, passkey }, context) {
    const { work, use, browser, person } = context;
    const id = newId();
    await use(Confirmations).require(browser);
    await use(Passkeys).register(work, id, person, passkey);
    return enrol({ id, kind: 'passkey', name }, context);
  },
});

const challengePasskey = query({
  name: 'passkey_challenge',
  title: 'Ask for a passkey',
  summary: 'Get the options with which a browser uses a passkey, for `session_finish` or `identity_confirm`.',
  input: Nothing,
  output: Options,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  handle: async (_, { use }) => ({ options: await use(Passkeys).requestOptions() }),
});

const dropFactor = command({
  name: 'factor_remove',
  title: 'Remove a second factor',
  summary:
    'Remove a passkey or the authenticator app. The last one turns two-factor off. Needs `identity_confirm`.',
  input: z.strictObject({ factor: Id }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ factor }, { work, use, browser, person }) {
    await work.change(people, person, removeFactor(factor));
    await use(Confirmations).require(browser);
    await dropOrphanedSecrets(work, person);
    await use(Notifier).tellOfAccountChange(work, person, 'A second factor was removed from your account');
    return {};
  },
});

const renewRecoveryCodes = command({
  name: 'recovery_codes_renew',
  title: 'Get new recovery codes',
  summary: 'Replace your recovery codes. Needs `identity_confirm`.',
  input: Nothing,
  output: RecoveryCodes,
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, { work, use, browser, person }) {
    if (!hasTwoFactor(await personIn(work, person))) {
      throw new Refusal('conflict', 'Add a passkey or an authenticator app first.');
    }
    await use(Confirmations).require(browser);
    await use(Notifier).tellOfAccountChange(work, person, 'Your recovery codes were replaced');
    return { recoveryCodes: await use(Codes).renewRecovery(work, person) };
  },
});

export const twoFactorOperations = [
  beginAuthenticator,
  addAuthenticator,
  beginPasskey,
  addPasskey,
  challengePasskey,
  dropFactor,
  renewRecoveryCodes,
];
