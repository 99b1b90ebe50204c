import { command, Keyring } from '@stagedoor/gate';
import { Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Mailer } from '../mail/mailer';
import { Notifier } from '../notice/notifier';
import { people, personIn } from '../person/person';
import { resetPassword, setPassword } from '../person/person.rules';
import { PersonRow } from '../person/person.view';
import { Confirmations } from '../sign-in/confirmations';
import { Email, NewPassword } from '../sign-in/credentials';
import { SessionRow } from '../sign-in/session.tables';
import { Sessions } from '../sign-in/sessions';
import { Token } from '../sign-in/tickets';
import { dropOrphanedSecrets } from '../two-factor/two-factor.tables';
import { storePassword } from './passwords';
import { RESET_LIFE, resetPage, resetTickets } from './reset-link';

const changePassword = command({
  name: 'password_change',
  title: 'Change your password',
  summary:
    'Choose a new password, and sign your other devices out. Apps stay connected. Needs `identity_confirm`.',
  input: z.strictObject({ password: NewPassword }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ password }, { work, use, browser, person }) {
    await work.change(people, person, setPassword);
    await use(Confirmations).require(browser);
    await storePassword(work, person, password);
    use(Sessions).endOthers(work, browser, person);
    await use(Notifier).tellOfAccountChange(work, person, 'Your password was changed');
    return {};
  },
});

const askForReset = command({
  name: 'password_forgot',
  title: 'Ask for a reset link',
  summary:
    'Send a reset link to an address, if it is an account’s verified one. The answer is the same either way.',
  input: z.strictObject({ email: Email }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ email }, { db, work, use, browser }) {
    const mailer = use(Mailer);
    await mailer.ration(work, email, browser.address);
    const id = (await db.findOneBy(PersonRow, { email }))?.id;
    // An address that was never verified may be a stranger's. Without mail, the admin judges who gets the link.
    if (id === undefined || (mailer.canSend && !(await personIn(work, id)).emailVerified)) return {};

    const text =
      'To choose a new password, open this link within an hour. That signs every device out and disconnects every app. If you did not ask for it, ignore it.';
    const letter = { to: email, subject: 'Reset your password', text, page: resetPage(use(Keyring), email) };
    mailer.send(work, id, letter, RESET_LIFE);
    return {};
  },
});

const completeReset = command({
  name: 'password_reset',
  title: 'Reset your password',
  summary:
    'Choose a new password with the token of a reset link. This ends all of your sessions and connections.',
  input: z.strictObject({ token: Token, password: NewPassword }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ token, password }, { db, work, use }) {
    const { email, dropTwoFactor, issuedAt } = resetTickets.redeem(work, use(Keyring), token);
    const person = (await db.findOneBy(PersonRow, { email }))?.id;
    if (person === undefined) throw new Refusal('not_found', `No account has the address ${email}.`);

    work.attribute({ actor: { kind: 'person' }, person });
    await work.change(people, person, resetPassword(issuedAt, dropTwoFactor));
    await storePassword(work, person, password);
    await dropOrphanedSecrets(work, person);
    work.write((tx) => tx.delete(SessionRow, { person }));
    return {};
  },
});

export const passwordOperations = [changePassword, askForReset, completeReset];
