import { command, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { ChannelRef, Id, listOf, notFound, Nothing, paging, Time, toPage } from '@stagedoor/kernel';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { channelIn } from '../channel/seats';
import { personIn } from '../person/person';
import { Email } from '../sign-in/credentials';
import { Token } from '../sign-in/tickets';
import { givable } from '../team/members';
import { roleIn } from '../team/roles';
import { InvitationRow, Invitations, Invited } from './invitations';

const guard = { permission: 'members:manage', feature: null } as const;

const invite = command({
  name: 'invitation_create',
  title: 'Invite someone',
  summary:
    'Invite one person to a channel, by mail if you name an address and the server sends mail, or else by link.',
  input: z.strictObject({ channel: ChannelRef, role: Id, email: Email.optional() }),
  output: Invited,
  guard,
  guardNote: 'And every right of the role, both now and when it is accepted.',
  callers: ['person'],
  async handle({ channel: id, role, email }, { work, use, person }) {
    const channel = await channelIn(work, id);
    givable(channel, person, role);
    const subject = `“${(await personIn(work, person)).name}” invites you to “${channel.name}” on Stagedoor`;
    const letter = email === undefined ? undefined : { to: email, subject, askedBy: person };
    return use(Invitations).create(work, { channel: id, role, inviter: person }, letter);
  },
});

const listInvitations = query({
  name: 'invitation_list',
  title: 'List invitations',
  summary: 'List a channel’s open invitations.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    z.object({ id: z.string(), email: z.string().nullable(), roleTitle: z.string(), expiresAt: Time }),
  ),
  guard,
  callers: ['person'],
  async handle({ channel, ...page }, { db, work }) {
    const { roles } = await channelIn(work, channel);
    const rows = await db.find(InvitationRow, olderThan(page, { channel, expiresAt: MoreThan(work.now) }));
    const items = rows.map(({ id, email, role, expiresAt }) => ({
      id,
      email,
      roleTitle: roles.get(role ?? '')?.title ?? '',
      expiresAt: expiresAt.toISOString(),
    }));
    return toPage(items, page.limit);
  },
});

const withdrawInvitation = command({
  name: 'invitation_withdraw',
  title: 'Withdraw an invitation',
  summary: 'Make an invitation’s link stop working.',
  input: z.strictObject({ channel: ChannelRef, invitation: Id }),
  output: Nothing,
  guard,
  callers: ['person'],
  handle({ channel, invitation: id }, { work }) {
    work.write(async (db) => {
      if ((await db.delete(InvitationRow, { id, channel })).affected !== 1) throw notFound('invitation');
    });
    return {};
  },
});

const getInvitation = query({
  name: 'invitation_get',
  title: 'Show an invitation',
  summary: 'Say what the token of an invitation leads to.',
  input: z.strictObject({ token: Token }),
  output: z.object({
    email: z.string().nullable(),
    seat: z.object({ channelName: z.string(), roleTitle: z.string(), inviter: z.string() }).nullable(),
  }),
  guard: 'no-channel',
  callers: ['visitor', 'person'],
  async handle({ token }, { work, use }) {
    const { email, channel: id, role, inviter } = await use(Invitations).find(work, token);
    if (id === null || role === null || inviter === null) return { email, seat: null };
    const channel = await channelIn(work, id);
    const { name } = await personIn(work, inviter);
    return {
      email,
      seat: { channelName: channel.name, roleTitle: roleIn(channel, role).title, inviter: name },
    };
  },
});

const acceptInvitation = command({
  name: 'invitation_accept',
  title: 'Accept an invitation',
  summary: 'Join the channel of an invitation, with the account that you have.',
  input: z.strictObject({ token: Token }),
  output: z.object({ channel: z.string().nullable() }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ token }, { work, use, person }) {
    return { channel: (await use(Invitations).accept(work, token, person)).channel };
  },
});

export const invitationOperations = [
  invite,
  listInvitations,
  withdrawInvitation,
  getInvitation,
  acceptInvitation,
];
