import { command, Keyring, query, randomToken, type CallContext } from '@stagedoor/gate';
import { newId, type Work } from '@stagedoor/journal';
import { Id, MINUTE, Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Invitations } from '../invitation/invitations';
import { Notifier } from '../notice/notifier';
import { people, type LinkedAccount } from '../person/person';
import { link, unlink } from '../person/person.rules';
import { LinkedAccountRow } from '../person/person.view';
import { registerPerson } from '../person/registration';
import { instance, INSTANCE } from '../setup/instance';
import { Confirmations } from '../sign-in/confirmations';
import { sessionKeyOf, Sessions } from '../sign-in/sessions';
import { TicketKind, Token } from '../sign-in/tickets';
import type { Checks, PlatformAccount } from './platform-client';
import { SignInProviders } from './providers';

const Errand = z.strictObject({
  provider: Id,
  purpose: z.enum(['sign_in', 'link', 'confirm']),
  request: Id.optional().describe('With `confirm`, the consent request that it is for.'),
  invitation: Id.optional().describe('With `sign_in`, the token that lets a new person have an account.'),
});
type Errand = z.output<typeof Errand>;

const errands = new TicketKind<Errand & Checks & { session: string }>(
  'platform',
  10 * MINUTE,
  'That took too long. Start again.',
);

const MANNERS = { sign_in: undefined, link: 'choose', confirm: 'afresh' } as const;

const beginErrand = query({
  name: 'platform_sign_in_begin',
  title: 'Go to a sign-in provider',
  summary:
    'Get the address at which to sign in, to confirm your identity or, after `identity_confirm`, to link an account. The browser keeps the ticket.',
  input: Errand,
  output: z.object({ url: z.string(), ticket: z.string() }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle(errand, { work, use, browser }) {
    if (errand.purpose !== 'sign_in') requireSignIn(work);
    if (errand.purpose === 'link') await use(Confirmations).require(browser);
    const { client } = await use(SignInProviders).open(work, errand.provider);
    const checks = { state: randomToken(), nonce: randomToken(), verifier: randomToken() };
    return {
      url: await client.authorizationUrl(checks, MANNERS[errand.purpose]),
      ticket: errands.issue(use(Keyring), { ...errand, ...checks, session: sessionKeyOf(browser) }),
    };
  },
});

const finishErrand = command({
  name: 'platform_sign_in_finish',
  title: 'Come back from a sign-in provider',
  summary: 'Finish `platform_sign_in_begin` with the query that the provider sent the browser back with.',
  input: z.strictObject({ ticket: Token, provider: Id, query: z.string().max(10_000) }),
  output: z.object({ signedUp: z.boolean().describe('Whether that made a new account.') }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ ticket, provider: id, query: answer }, context) {
    const { work, db, use, once, browser } = context;
    const errand = errands.redeem(work, use(Keyring), ticket);
    if (
      errand.provider !== id ||
      (errand.purpose !== 'sign_in' && errand.session !== sessionKeyOf(browser))
    ) {
      throw new Refusal('not_found', 'This sign-in was begun elsewhere. Start again.');
    }
    const { provider, client } = await use(SignInProviders).open(work, id);
    const found = await once('exchange', () => client.identify(answer, errand, errand.purpose === 'confirm'));
    const account = { ...found, id: newId(), provider: id, issuer: provider.issuer };
    const holder = (
      await db.findOneBy(LinkedAccountRow, { issuer: account.issuer, subject: account.subject })
    )?.person;

    if (errand.purpose === 'sign_in') {
      await use(Sessions).start(
        work,
        browser,
        holder ?? (await signUp(context, account, errand.invitation)),
        'platform',
      );
    } else if (errand.purpose === 'link') {
      await work.change(people, requireSignIn(work), link(account));
      await use(Notifier).tellOfAccountChange(
        work,
        context.person,
        `A ${provider.name} account was linked to yours`,
      );
    } else if (holder === requireSignIn(work)) {
      await use(Confirmations).note(work, browser, holder, 'platform', errand.request);
    } else throw new Refusal('wrong_credentials', `That ${provider.name} account is not linked to yours.`);
    return { signedUp: errand.purpose === 'sign_in' && holder === undefined };
  },
});

function requireSignIn({ origin }: Work): string {
  if (origin.person === null) throw new Refusal('sign_in_required', 'Sign in first.');
  return origin.person;
}

/** The provider's word on an email address is not taken: the new person has none until they verify one. */
async function signUp(
  context: CallContext,
  account: LinkedAccount & PlatformAccount,
  invitation?: string,
): Promise<string> {
  const { work, use } = context;
  if (invitation === undefined && !(await work.load(instance, INSTANCE))?.openSignUp) {
    throw new Refusal(
      'wrong_credentials',
      `“${account.label}” is linked to no account here. Sign in another way and link it under Account, or ask for an invitation.`,
    );
  }
  const person = await registerPerson(work, { name: account.name, email: null, admin: false });
  await work.change(people, person, link(account));
  if (invitation !== undefined) await use(Invitations).accept(work, invitation, person);
  return person;
}

const unlinkAccount = command({
  name: 'account_unlink',
  title: 'Unlink an account',
  summary: 'Stop signing in with one of your accounts on a platform. Needs `identity_confirm`.',
  input: z.strictObject({ account: Id }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ account }, { work, use, browser, person }) {
    await work.change(people, person, unlink(account));
    await use(Confirmations).require(browser);
    await use(Notifier).tellOfAccountChange(work, person, 'An account was unlinked from yours');
    return {};
  },
});

export const platformOperations = [beginErrand, finishErrand, unlinkAccount];
