import { describe, expect, it } from '@jest/globals';
import { ALL_FEATURES } from '@stagedoor/kernel';
import { given } from '@stagedoor/testing/given';
import { channels, create, giveRole, switchFeature } from './channel';
import { FeatureSwitched, RoleGiven } from './channel.events';

const created = given(channels).when(create('Night Owls', 'owner'));

describe('a channel', () => {
  it('begins with its owner and every feature', () => {
    expect(given(channels, ...created).state).toEqual({
      name: 'Night Owls',
      features: ALL_FEATURES,
      members: { owner: 'owner' },
    });
  });

  it('records a role or a feature only when it changes', () => {
    const channel = given(channels, ...created, RoleGiven({ member: 'guest', role: 'viewer' }));
    expect(channel.when(giveRole('guest', 'viewer'))).toEqual([]);
    expect(channel.when(giveRole('guest', 'moderator'))).toEqual([
      RoleGiven({ member: 'guest', role: 'moderator' }),
    ]);
    expect(channel.when(switchFeature('feature:chat', true))).toEqual([]);
    expect(channel.when(switchFeature('feature:chat', false))).toEqual([
      FeatureSwitched({ feature: 'feature:chat', on: false }),
    ]);
  });
});
