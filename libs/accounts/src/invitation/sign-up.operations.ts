import { command } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { Name, Nothing, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Mailer } from '../mail/mailer';
import { sendVerification } from '../person/email';
import { people } from '../person/person';
import { EmailVerified } from '../person/person.events';
import { registerPerson } from '../person/registration';
import { instance, INSTANCE, switchSignUp } from '../setup/instance';
import { Email, NewPassword } from '../sign-in/credentials';
import { Sessions } from '../sign-in/sessions';
import { Token } from '../sign-in/tickets';
import { Invitations, Invited } from './invitations';

async function requireOpenSignUp(work: Work): Promise<void> {
  if (!(await work.load(instance, INSTANCE))?.openSignUp) {
    throw new Refusal(
      'feature_off',
      'Sign-up here is by invitation. Ask a channel’s owner or the admin for one.',
    );
  }
}

const requestSignUp = command({
  name: 'sign_up_request',
  title: 'Ask to sign up',
  summary: 'Where sign-up is open and the server sends mail, have an invitation mailed to your address.',
  input: z.strictObject({ email: Email }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['visitor'],
  async handle({ email }, { work, use, browser }) {
    await requireOpenSignUp(work);
    if (!use(Mailer).canSend) throw new Refusal('conflict', 'This server sends no mail. Use account_create.');
    const letter = { to: email, subject: 'Create your Stagedoor account', askedBy: browser.address };
    await use(Invitations).create(work, { channel: null, role: null, inviter: null }, letter);
    return {};
  },
});

const createAccount = command({
  name: 'account_create',
  title: 'Create an account',
  summary:
    'Create an account and sign in. It needs an invitation, unless sign-up is open and the server sends no mail.',
  input: z.strictObject({ invitation: Token.optional(), name: Name, email: Email, password: NewPassword }),
  output: z.object({ id: z.string(), channel: z.string().nullable() }),
  guard: 'no-channel',
  callers: ['visitor'],
  async handle({ invitation: token, ...details }, context) {
    const { work, use, browser } = context;
    const invitation = token === undefined ? undefined : await use(Invitations).find(work, token);
    if (!invitation) {
      await requireOpenSignUp(work);
      if (use(Mailer).canSend)
        throw new Refusal('invalid_input', 'invitation: is required. sign_up_request mails one.');
      await use(Mailer).ration(work, details.email, browser.address);
    } else if (invitation.email !== null && invitation.email !== details.email) {
      throw new Refusal('invalid_input', `email: this invitation is for ${invitation.email}.`);
    }

    const id = await registerPerson(work, { ...details, admin: false });
    if (invitation?.email) await work.change(people, id, () => [EmailVerified({ email: details.email })]);
    else if (use(Mailer).canSend) await sendVerification(context, id, details.email);
    await use(Sessions).start(work, browser, id, 'link');
    if (token !== undefined) await use(Invitations).accept(work, token, id);
    return { id, channel: invitation?.channel ?? null };
  },
});

const setSignUp = command({
  name: 'admin_sign_up_set',
  title: 'Open or close sign-up',
  summary: 'Let anyone who reaches this server create an account, or only those who are invited.',
  input: z.strictObject({ open: z.boolean() }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ open }, { work }) {
    await work.change(instance, INSTANCE, switchSignUp(open));
    return {};
  },
});

const inviteToInstance = command({
  name: 'admin_person_invite',
  title: 'Invite someone to have an account',
  summary: 'Invite one person to create an account, with no channel, by mail or by link.',
  input: z.strictObject({ email: Email.optional() }),
  output: Invited,
  guard: 'admin',
  callers: ['person'],
  handle({ email }, { work, use, person }) {
    const letter =
      email === undefined
        ? undefined
        : { to: email, subject: 'You are invited to Stagedoor', askedBy: person };
    return use(Invitations).create(work, { channel: null, role: null, inviter: person }, letter);
  },
});

export const signUpOperations = [requestSignUp, createAccount, setSignUp, inviteToInstance];
