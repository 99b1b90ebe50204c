import { command, query } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, Nothing, pageFrom, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { channels } from '../channel/channel';
import { channelIn } from '../channel/seats';
import { Notifier } from '../notice/notifier';
import { personIn } from '../person/person';
import { giveRole, leave, removeMember } from './members';
import { roleIn } from './roles';
import { tellOfRole } from './tell-of-role';

const guard = { permission: 'members:manage', feature: null } as const;
const guardNote = 'And every right of the roles involved.';

const Member = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable().describe('Shown to those who manage members.'),
  role: z.string(),
  roleTitle: z.string(),
});

const listMembers = query({
  name: 'member_list',
  title: 'List members',
  summary: 'List a channel’s members with their roles.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(Member),
  guard: { permission: 'channel:read', feature: null },
  callers: ['person'],
  async handle({ channel: id, ...page }, { work, holds }) {
    const channel = await channelIn(work, id);
    const { items, next } = pageFrom(
      [...channel.members].map(([member, role]) => ({ id: member, role })),
      page,
    );
    const members = items.map(async (member) => {
      const { name, email } = await personIn(work, member.id);
      return {
        ...member,
        name,
        email: holds('members:manage') ? email : null,
        roleTitle: roleIn(channel, member.role).title,
      };
    });
    return { items: await Promise.all(members), next };
  },
});

const setRole = command({
  name: 'member_set_role',
  title: 'Give a member another role',
  summary: 'Give a member another role. Their apps follow it from the next call.',
  input: z.strictObject({ channel: ChannelRef, member: Id, role: Id }),
  output: Nothing,
  guard,
  guardNote,
  callers: ['person'],
  async handle({ channel, member, role }, { work, use }) {
    const before = await channelIn(work, channel);
    if ((await work.change(channels, channel, giveRole(member, role))) !== before) {
      await tellOfRole(use(Notifier), work, channel, member);
    }
    return {};
  },
});

const expelMember = command({
  name: 'member_remove',
  title: 'Remove a member',
  summary: 'Remove a member from a channel, and with them their apps.',
  input: z.strictObject({ channel: ChannelRef, member: Id }),
  output: Nothing,
  guard,
  guardNote,
  callers: ['person'],
  async handle({ channel, member }, { work, use }) {
    await work.change(channels, channel, removeMember(member));
    await tellOfRole(use(Notifier), work, channel, member);
    return {};
  },
});

const leaveChannel = command({
  name: 'channel_leave',
  title: 'Leave a channel',
  summary: 'Leave a channel that you do not own. Your apps leave with you.',
  input: z.strictObject({ channel: ChannelRef }),
  output: Nothing,
  guard: { permission: 'channel:read', feature: null },
  callers: ['person'],
  async handle({ channel }, { work }) {
    await work.change(channels, channel, leave);
    return {};
  },
});

export const memberOperations = [listMembers, setRole, expelMember, leaveChannel];
