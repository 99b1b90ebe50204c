import { describe, expect, it } from '@jest/globals';
import { ALL_FEATURES, ROLES } from '@stagedoor/kernel';
import { given } from '@stagedoor/testing/given';
import { channels } from '../channel/channel';
import { ChannelCreated, ConnectingSwitched, RoleGiven, RoleSaved } from '../channel/channel.events';
import { giveRole, leave, removeMember, transfer } from './members';
import { createRole, deleteRole, updateRole } from './roles';

const MANAGER = ['channel:read', 'chat:read', 'members:manage', 'roles:edit'];
const team = given(
  channels,
  ChannelCreated({ name: 'Night Owls', features: ALL_FEATURES }),
  RoleSaved({ role: 'manager', title: 'Manager', rights: MANAGER }),
  RoleSaved({ role: 'reader', title: 'Reader', rights: ['channel:read'] }),
  ...['owner', 'administrator', 'moderator', 'manager', 'reader'].map((role) =>
    RoleGiven({ member: role, role }),
  ),
);
const by = (person, rule) => team.when(rule, { person });

describe('nobody hands out a right that they lack', () => {
  it.each([
    ['by giving a role', giveRole('reader', 'moderator')],
    ['by giving themselves a role', giveRole('manager', 'administrator')],
    ['by creating a role', createRole('new', { title: 'New', rights: ['chat:ban'] })],
    ['by changing a role', updateRole('reader', { rights: ['chat:ban'] })],
    ['by changing their own role', updateRole('manager', { rights: [...MANAGER, 'apikeys:create'] })],
  ])('%s', (_, rule) => {
    expect(() => by('manager', rule)).toThrow('which yours may not');
  });

  it('but they hand out those that they hold', () => {
    expect(by('manager', updateRole('reader', { rights: ['chat:read'] }))).toEqual([
      RoleSaved({ role: 'reader', rights: ['channel:read', 'chat:read'] }),
    ]);
  });
});

it.each([
  ['demote', giveRole('moderator', 'reader')],
  ['remove', removeMember('moderator')],
])('nobody can %s a member who holds a right that they lack', (_, rule) => {
  expect(() => by('manager', rule)).toThrow('which yours may not');
});

describe('a channel has exactly one owner', () => {
  it.each([
    ['who cannot be removed', 'administrator', removeMember('owner'), 'owner stays'],
    ['who cannot be demoted', 'owner', giveRole('owner', 'viewer'), 'owner stays'],
    ['who cannot leave', 'owner', leave, 'Transfer it or delete it'],
    ['whose role cannot be given', 'owner', giveRole('reader', 'owner'), 'one owner'],
    ['whose role cannot be changed', 'owner', updateRole('owner', { rights: [] }), 'cannot be changed'],
    [
      'whose right no other role can hold',
      'owner',
      updateRole('reader', { rights: ['channel:own'] }),
      'only the owner',
    ],
  ])('%s', (_, person, rule, cause) => {
    expect(() => by(person, rule)).toThrow(cause);
  });

  it('who becomes an Administrator when they transfer it', () => {
    expect(by('owner', transfer('reader'))).toEqual([
      RoleGiven({ member: 'reader', role: 'owner' }),
      RoleGiven({ member: 'owner', role: 'administrator' }),
    ]);
  });
});

describe('apikeys:create', () => {
  it('is held by Owners and Administrators by default', () => {
    const holders = [...team.state.roles].filter(([, { rights }]) => rights.includes('apikeys:create'));
    expect(holders.map(([id]) => id)).toEqual(['owner', 'administrator']);
  });

  it('can be given to a built-in role, which changes in nothing else', () => {
    const withAlso = (right) => updateRole('viewer', { rights: [...ROLES.viewer.rights, right] });
    expect(by('owner', withAlso('apikeys:create'))).toEqual([
      ConnectingSwitched({ role: 'viewer', on: true }),
    ]);
    expect(() => by('owner', withAlso('chat:ban'))).toThrow('A built-in role');
  });
});

it('a role that members have cannot be deleted, and no two share a title', () => {
  expect(() => by('owner', deleteRole('reader'))).toThrow('Members have this role');
  expect(() => by('owner', createRole('new', { title: 'OWNER', rights: [] }))).toThrow('already');
});
