import { command, Keyring } from '@stagedoor/gate';
import { Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Mailer } from '../mail/mailer';
import { Notifier } from '../notice/notifier';
import { Confirmations } from '../sign-in/confirmations';
import { Email } from '../sign-in/credentials';
import { Token } from '../sign-in/tickets';
import { emailTickets, sendVerification } from './email';
import { people, personIn } from './person';
import { EmailVerified } from './person.events';

const changeEmail = command({
  name: 'email_change',
  title: 'Change or verify your email address',
  summary:
    'Send a link to an address, which becomes yours once you open it. Any but your present address needs `identity_confirm`.',
  input: z.strictObject({ email: Email }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ email }, context) {
    const { work, use, browser, person } = context;
    if ((await personIn(work, person)).email !== email) await use(Confirmations).require(browser);
    await use(Mailer).ration(work, email, person);
    await sendVerification(context, person, email);
    return {};
  },
});

const verifyEmail = command({
  name: 'email_verify',
  title: 'Verify your email address',
  summary: 'Make an address yours, with the token of the link that was sent to it.',
  input: z.strictObject({ token: Token }),
  output: z.object({ email: z.string() }),
  guard: 'no-channel',
  // Not a visitor, or someone could have a stranger's click put the stranger's address on their own account.
  callers: ['person'],
  async handle({ token }, { work, use, person }) {
    const { person: asker, from, to, issuedAt } = emailTickets.redeem(work, use(Keyring), token);
    if (asker !== person)
      throw new Refusal('not_found', 'This link is for another account. Sign in with that one.');
    const { email, credentialsAt } = await personIn(work, person);
    if (email !== from || (from !== to && issuedAt < credentialsAt)) {
      throw new Refusal('not_found', 'This link is out of date. Ask for a new one.');
    }
    // Before the change, so that it goes to the old address.
    if (from !== to) await use(Notifier).tellOfAccountChange(work, person, `Your email address is now ${to}`);
    await work.change(people, person, () => [EmailVerified({ email: to })]);
    return { email: to };
  },
});

export const emailOperations = [changeEmail, verifyEmail];
