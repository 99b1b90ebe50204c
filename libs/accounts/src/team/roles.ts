import { ALL_RIGHTS, isBuiltIn, notFound, Refusal, RIGHTS, type Right, type Role } from '@stagedoor/kernel';
import { inChannel, roleOf, type Channel, type ChannelRule } from '../channel/channel';
import { ConnectingSwitched, RoleDeleted, RoleSaved } from '../channel/channel.events';

const MOST_ROLES = 50;

export function rightLacked(channel: Channel, actor: string, rights: readonly Right[]): Right | undefined {
  const held = roleOf(channel, actor)?.rights ?? [];
  return rights.find((right) => !held.includes(right));
}

/** Nobody hands out, or takes away, a right that they lack. */
export function requireRights(channel: Channel, actor: string, { title, rights }: Role): void {
  const lacked = rightLacked(channel, actor, rights);
  if (lacked) {
    throw new Refusal(
      'role_lacks_right',
      `The ${title} role may ${RIGHTS[lacked]} (${lacked}), which yours may not.`,
    );
  }
}

export function roleIn({ roles }: Channel, id: string): Role {
  const role = roles.get(id);
  if (!role) throw notFound('role in this channel');
  return role;
}

/** Every member sees the channel, and only its owner owns it. */
function checked(channel: Channel, actor: string, id: string, { title, rights }: Role): Role {
  if (rights.includes('channel:own'))
    throw new Refusal('invalid_input', 'rights: only the owner has channel:own.');
  const taken = [...channel.roles].some(
    ([other, role]) => other !== id && role.title.toLowerCase() === title.toLowerCase(),
  );
  if (taken) throw new Refusal('conflict', `There is a role called ${title} already.`);
  const role = {
    title,
    rights: ALL_RIGHTS.filter((right) => right === 'channel:read' || rights.includes(right)),
  };
  requireRights(channel, actor, role);
  return role;
}

export function createRole(id: string, wanted: Role): ChannelRule {
  return inChannel((channel, actor) => {
    if (channel.roles.size >= MOST_ROLES)
      throw new Refusal('conflict', `A channel has at most ${MOST_ROLES} roles.`);
    const { title, rights } = checked(channel, actor, id, wanted);
    return [RoleSaved({ role: id, title, rights: [...rights] })];
  });
}

export function updateRole(id: string, wanted: Partial<Role>): ChannelRule {
  return inChannel((channel, actor) => {
    if (id === 'owner')
      throw new Refusal('conflict', 'The Owner role holds everything, and cannot be changed.');
    const before = roleIn(channel, id);
    requireRights(channel, actor, before);
    const after = checked(channel, actor, id, { ...before, ...wanted });
    const moved = ALL_RIGHTS.filter(
      (right) => before.rights.includes(right) !== after.rights.includes(right),
    );
    const renamed = after.title !== before.title;
    if (!renamed && moved.length === 0) return [];

    if (!isBuiltIn(id)) {
      return [
        RoleSaved({
          role: id,
          ...(renamed && { title: after.title }),
          ...(moved.length > 0 && { rights: [...after.rights] }),
        }),
      ];
    }
    if (renamed || moved.some((right) => right !== 'apikeys:create')) {
      throw new Refusal(
        'conflict',
        'A built-in role can only gain or lose apikeys:create. Create a role of your own.',
      );
    }
    return [ConnectingSwitched({ role: id, on: after.rights.includes('apikeys:create') })];
  });
}

export function deleteRole(id: string): ChannelRule {
  return inChannel((channel, actor) => {
    if (isBuiltIn(id)) throw new Refusal('conflict', 'A built-in role cannot be deleted.');
    requireRights(channel, actor, roleIn(channel, id));
    if ([...channel.members.values()].includes(id)) {
      throw new Refusal('conflict', 'Members have this role. Give them another first.');
    }
    return [RoleDeleted({ role: id })];
  });
}
