import {
  ALL_FEATURES,
  channelNotFound,
  FEATURES,
  Refusal,
  ROLES,
  type Decider,
  type Decision,
  type Feature,
  type Role,
} from '@stagedoor/kernel';
import {
  ChannelCreated,
  channelEvents,
  ChannelRenamed,
  FeatureSwitched,
  FeatureWithheld,
  RoleGiven,
  type ChannelEvent,
} from './channel.events';

export interface Channel {
  readonly name: string;
  readonly deleted: boolean;
  readonly appsPaused: boolean;
  /** Those that the channel has switched on. The ones that are withheld are off all the same. */
  readonly features: readonly Feature[];
  readonly withheld: readonly Feature[];
  /** The id of each member's role. */
  readonly members: ReadonlyMap<string, string>;
  readonly joinedAt: ReadonlyMap<string, Date>;
  readonly roles: ReadonlyMap<string, Role>;
}

export type ChannelRule = Decision<Channel, ChannelEvent>;

export const channels: Decider<Channel, ChannelEvent> = {
  name: 'channel',
  events: channelEvents,
  evolve(channel, { type, data, at }) {
    if (type === 'ChannelCreated') {
      return {
        ...data,
        deleted: false,
        appsPaused: false,
        withheld: [],
        members: new Map(),
        joinedAt: new Map(),
        roles: new Map(Object.entries(ROLES)),
      };
    }
    if (!channel) return undefined;
    const { members, roles } = channel;
    const withRole = (id: string, change: (role: Role) => Role): Channel => ({
      ...channel,
      roles: new Map(roles).set(id, change(roles.get(id) ?? { title: '', rights: [] })),
    });
    switch (type) {
      case 'ChannelRenamed':
        return { ...channel, ...data };
      case 'ChannelDeleted':
        return { ...channel, name: 'Deleted channel', deleted: true, members: new Map(), roles: new Map() };
      case 'AppsPaused':
      case 'AppsResumed':
        return { ...channel, appsPaused: type === 'AppsPaused' };
      case 'RoleGiven':
        return {
          ...channel,
          members: new Map(members).set(data.member, data.role),
          joinedAt: members.has(data.member)
            ? channel.joinedAt
            : new Map(channel.joinedAt).set(data.member, at),
        };
      case 'MemberLeft':
      case 'MemberRemoved':
        return { ...channel, members: without(members, data.member) };
      case 'RoleSaved':
        return withRole(data.role, (role) => ({
          title: data.title ?? role.title,
          rights: data.rights ?? role.rights,
        }));
      case 'RoleDeleted':
        return { ...channel, roles: without(roles, data.role) };
      case 'ConnectingSwitched':
        return withRole(data.role, (role) => ({
          ...role,
          rights: toggled(role.rights, 'apikeys:create', data.on),
        }));
      case 'FeatureSwitched':
        return { ...channel, features: toggled(channel.features, data.feature, data.on) };
      case 'FeatureWithheld':
        return { ...channel, withheld: toggled(channel.withheld, data.feature, data.withheld) };
    }
  },
};

function without<Value>(map: ReadonlyMap<string, Value>, key: string): Map<string, Value> {
  return new Map([...map].filter(([other]) => other !== key));
}

function toggled<Item>(items: readonly Item[], item: Item, present: boolean): Item[] {
  return [...items.filter((other) => other !== item), ...(present ? [item] : [])];
}

export function roleOf({ members, roles }: Channel, person: string): Role | undefined {
  return roles.get(members.get(person) ?? '');
}

export function inChannel(decide: (channel: Channel, actor: string) => ChannelEvent[]): ChannelRule {
  return (channel, { person }) => {
    if (!channel || channel.deleted) throw channelNotFound(false);
    return decide(channel, person ?? '');
  };
}

export function create(name: string, owner: string): ChannelRule {
  return () => [
    ChannelCreated({ name, features: ALL_FEATURES }),
    RoleGiven({ member: owner, role: 'owner' }),
  ];
}

export function rename(name: string): ChannelRule {
  return inChannel((channel) => (channel.name === name ? [] : [ChannelRenamed({ name })]));
}

export function switchFeature(feature: Feature, on: boolean): ChannelRule {
  return inChannel(({ features, withheld }) => {
    if (on && withheld.includes(feature)) {
      throw new Refusal(
        'feature_off',
        `The server’s admin withholds ${FEATURES[feature]} from this channel.`,
      );
    }
    return features.includes(feature) === on ? [] : [FeatureSwitched({ feature, on })];
  });
}

export function withhold(feature: Feature, withheld: boolean): ChannelRule {
  return inChannel((channel) => {
    if (feature === 'feature:mcp_server')
      throw new Refusal('invalid_input', `feature: ${feature} is never withheld.`);
    return channel.withheld.includes(feature) === withheld ? [] : [FeatureWithheld({ feature, withheld })];
  });
}

/** Those that the channel has switched on, and that the admin has not withheld. */
export function featuresOn({ features, withheld }: Pick<Channel, 'features' | 'withheld'>): Feature[] {
  return features.filter((feature) => !withheld.includes(feature));
}
