import { command, query } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ALL_RIGHTS, ChannelRef, Id, isBuiltIn, Name, Nothing, RIGHTS } from '@stagedoor/kernel';
import { z } from 'zod';
import { channels } from '../channel/channel';
import { channelIn } from '../channel/seats';
import { InvitationRow } from '../invitation/invitations';
import { createRole, deleteRole, rightLacked, updateRole } from './roles';

const guard = { permission: 'roles:edit', feature: null } as const;
const guardNote = 'And every right of the role, before and after.';

const Rights = z.array(z.enum(ALL_RIGHTS)).max(100);

const RoleSummary = z.object({
  id: z.string(),
  title: z.string(),
  rights: Rights,
  builtIn: z.boolean(),
  members: z.int(),
  withinReach: z
    .boolean()
    .describe('Whether you hold all of its rights, as you must to give, take or change it.'),
});

const listRoles = query({
  name: 'role_list',
  title: 'List roles',
  summary: 'List a channel’s roles, and in words the rights that they can hold.',
  input: z.strictObject({ channel: ChannelRef }),
  output: z.object({
    roles: z.array(RoleSummary),
    rights: z.array(z.object({ right: z.enum(ALL_RIGHTS), words: z.string() })),
  }),
  guard: { permission: 'channel:read', feature: null },
  callers: ['person'],
  async handle({ channel: id }, { work, person }) {
    const channel = await channelIn(work, id);
    const roles = [...channel.roles].map(([role, { title, rights }]) => ({
      id: role,
      title,
      rights: [...rights],
      builtIn: isBuiltIn(role),
      members: [...channel.members.values()].filter((held) => held === role).length,
      withinReach: role !== 'owner' && !rightLacked(channel, person, rights),
    }));
    return { roles, rights: ALL_RIGHTS.map((right) => ({ right, words: RIGHTS[right] })) };
  },
});

const addRole = command({
  name: 'role_create',
  title: 'Create a role',
  summary: 'Create a custom role. It always holds `channel:read`.',
  input: z.strictObject({ channel: ChannelRef, title: Name, rights: Rights }),
  output: z.object({ id: z.string() }),
  guard,
  guardNote,
  callers: ['person'],
  async handle({ channel, ...role }, { work }) {
    const id = newId();
    await work.change(channels, channel, createRole(id, role));
    return { id };
  },
});

const changeRole = command({
  name: 'role_update',
  title: 'Change a role',
  summary: 'Change a custom role, or whether a built-in one holds `apikeys:create`.',
  input: z.strictObject({ channel: ChannelRef, role: Id, title: Name.optional(), rights: Rights.optional() }),
  output: Nothing,
  guard,
  guardNote,
  callers: ['person'],
  async handle({ channel, role, ...wanted }, { work }) {
    await work.change(channels, channel, updateRole(role, wanted));
    return {};
  },
});

const dropRole = command({
  name: 'role_delete',
  title: 'Delete a role',
  summary: 'Delete a custom role that no member has, and the invitations to it.',
  input: z.strictObject({ channel: ChannelRef, role: Id }),
  output: Nothing,
  guard,
  guardNote,
  callers: ['person'],
  async handle({ channel, role }, { work }) {
    await work.change(channels, channel, deleteRole(role));
    work.write((db) => db.delete(InvitationRow, { channel, role }));
    return {};
  },
});

export const roleOperations = [listRoles, addRole, changeRole, dropRole];
