import { notFound, Refusal, type Role } from '@stagedoor/kernel';
import { inChannel, roleOf, type Channel, type ChannelRule } from '../channel/channel';
import { ChannelDeleted, MemberLeft, MemberRemoved, RoleGiven } from '../channel/channel.events';
import { requireRights, roleIn } from './roles';

const MOST_MEMBERS = 1000;

/** The role, if this actor may give it to someone. */
export function givable(channel: Channel, actor: string, id: string): Role {
  if (id === 'owner') throw new Refusal('conflict', 'A channel has one owner. Transfer it instead.');
  const role = roleIn(channel, id);
  requireRights(channel, actor, role);
  return role;
}

function requireAuthorityOver(channel: Channel, actor: string, member: string): void {
  const role = roleOf(channel, member);
  if (!role) throw notFound('member');
  if (channel.members.get(member) === 'owner')
    throw new Refusal('conflict', 'The owner stays until they transfer the channel.');
  requireRights(channel, actor, role);
}

export function join(member: string, role: string, invitedBy?: string): ChannelRule {
  return inChannel((channel) => {
    if (channel.members.has(member))
      throw new Refusal('conflict', `You are a member of “${channel.name}” already.`);
    if (channel.members.size >= MOST_MEMBERS)
      throw new Refusal('conflict', `A channel has at most ${MOST_MEMBERS} members.`);
    return [RoleGiven({ member, role, invitedBy })];
  });
}

export function giveRole(member: string, role: string): ChannelRule {
  return inChannel((channel, actor) => {
    requireAuthorityOver(channel, actor, member);
    givable(channel, actor, role);
    return channel.members.get(member) === role ? [] : [RoleGiven({ member, role })];
  });
}

export function removeMember(member: string): ChannelRule {
  return inChannel((channel, actor) => {
    requireAuthorityOver(channel, actor, member);
    return [MemberRemoved({ member })];
  });
}

export const leave = inChannel(({ name, members }, member) => {
  if (members.get(member) === 'owner')
    throw new Refusal('conflict', `You own “${name}”. Transfer it or delete it first.`);
  return [MemberLeft({ member })];
});

/** When an account is deleted, a channel that has nobody else goes with it. */
export const departForGood: ChannelRule = (channel, envelope) =>
  channel?.members.size === 1 ? [ChannelDeleted({})] : leave(channel, envelope);

export function transfer(member: string): ChannelRule {
  return inChannel(({ members }, owner) => {
    if (!members.has(member) || member === owner) throw notFound('other member');
    return [RoleGiven({ member, role: 'owner' }), RoleGiven({ member: owner, role: 'administrator' })];
  });
}
