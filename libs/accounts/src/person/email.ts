import { Keyring, type CallContext } from '@stagedoor/gate';
import { DAY, pages } from '@stagedoor/kernel';
import { Mailer } from '../mail/mailer';
import { TicketKind } from '../sign-in/tickets';
import { personIn } from './person';

const LIFE = DAY;

export const emailTickets = new TicketKind<{ person: string; from: string | null; to: string }>(
  'email',
  LIFE,
);

/** Mails the link that makes an address a person's own, and verified. */
export async function sendVerification(
  { work, use }: CallContext,
  person: string,
  to: string,
): Promise<void> {
  const { email: from } = await personIn(work, person);
  const letter = {
    to,
    subject: 'Verify your email address',
    text: 'To use this address with your Stagedoor account, open this link within a day. If you asked for no such thing, ignore it.',
    page: pages.verify(emailTickets.issue(use(Keyring), { person, from, to })),
  };
  use(Mailer).send(work, person, letter, LIFE);
}
