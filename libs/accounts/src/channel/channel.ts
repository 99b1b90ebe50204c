import {
  ALL_FEATURES,
  channelNotFound,
  type Decider,
  type Decision,
  type Feature,
  type RoleName,
} from '@stagedoor/kernel';
import {
  ChannelCreated,
  channelEvents,
  FeatureSwitched,
  RoleGiven,
  type ChannelEvent,
} from './channel.events';

export interface Channel {
  readonly name: string;
  readonly features: readonly Feature[];
  readonly members: Readonly<Record<string, RoleName>>;
}

type Rule = Decision<Channel, ChannelEvent>;

export const channels: Decider<Channel, ChannelEvent> = {
  name: 'channel',
  events: channelEvents,
  evolve(channel, event) {
    if (event.type === 'ChannelCreated') return { ...event.data, members: {} };
    if (!channel) return undefined;
    switch (event.type) {
      case 'RoleGiven':
        return { ...channel, members: { ...channel.members, [event.data.member]: event.data.role } };
      case 'FeatureSwitched': {
        const others = channel.features.filter((feature) => feature !== event.data.feature);
        return { ...channel, features: event.data.on ? [...others, event.data.feature] : others };
      }
    }
  },
};

export function create(name: string, owner: string): Rule {
  return () => [
    ChannelCreated({ name, features: ALL_FEATURES }),
    RoleGiven({ member: owner, role: 'owner' }),
  ];
}

export function giveRole(member: string, role: RoleName): Rule {
  return (channel) => {
    if (!channel) throw channelNotFound(false);
    return channel.members[member] === role ? [] : [RoleGiven({ member, role })];
  };
}

export function switchFeature(feature: Feature, on: boolean): Rule {
  return (channel) => {
    if (!channel) throw channelNotFound(false);
    return channel.features.includes(feature) === on ? [] : [FeatureSwitched({ feature, on })];
  };
}
