import { command, type CallContext } from '@stagedoor/gate';
import { Nothing, pages, Refusal } from '@stagedoor/kernel';
import { Not } from 'typeorm';
import { channels } from '../channel/channel';
import { MemberRow } from '../channel/channel.view';
import { InvitationRow } from '../invitation/invitations';
import { MailRow } from '../mail/mailer';
import { PasswordRow } from '../password/passwords';
import { Confirmations } from '../sign-in/confirmations';
import { SessionRow } from '../sign-in/session.tables';
import { Sessions } from '../sign-in/sessions';
import { departForGood } from '../team/members';
import { AuthenticatorRow, PasskeyRow, RecoveryCodeRow } from '../two-factor/two-factor.tables';
import { people, personIn } from './person';
import { PersonDeleted } from './person.events';
import { PersonRow } from './person.view';

/** The tables that are not derived from the journal, and hold something of a person's. */
const PERSONAL_TABLES = [PasswordRow, SessionRow, AuthenticatorRow, PasskeyRow, RecoveryCodeRow, MailRow];

export const deleteAccount = command({
  name: 'account_delete',
  title: 'Delete your account',
  summary:
    'Erase your account, with the channels of which you are the only member, and end your connections. Needs `identity_confirm`.',
  input: Nothing,
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, context) {
    const { work, use, browser, person, seats } = context;
    const { admin, email, emailVerified } = await personIn(work, person);
    if (admin) await requireAnotherAdmin(context);
    for (const { channel } of seats) {
      work.attribute({ channel });
      if ((await work.change(channels, channel, departForGood))?.deleted) work.erase(channels, channel);
    }
    await use(Confirmations).require(browser);

    work.attribute({ channel: null });
    await work.change(people, person, () => [PersonDeleted({})]);
    work.erase(people, person);
    work.write(async (db) => {
      // Joining a channel does not move the person's stream, but it does wait for this commit's lock on it.
      if (await db.existsBy(MemberRow, { person }))
        throw new Refusal('conflict', 'You have joined a channel meanwhile. Try again.');
      for (const table of PERSONAL_TABLES) await db.delete(table, { person });
      await db.delete(InvitationRow, [
        { inviter: person },
        ...(emailVerified && email !== null ? [{ email }] : []),
      ]);
    });
    use(Sessions).end(work, browser);
    return {};
  },
});

async function requireAnotherAdmin({ work, db, person }: CallContext): Promise<void> {
  for (const { id } of await db.findBy(PersonRow, { admin: true, id: Not(person) })) {
    const other = await personIn(work, id);
    if (other.admin && other.status === 'active') return;
  }
  throw new Refusal('conflict', 'You are the only admin. Make someone else an admin first.', {
    page: pages.admin(),
  });
}
