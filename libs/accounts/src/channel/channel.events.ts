import { ALL_FEATURES, ALL_RIGHTS, erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const name = erasable(z.string(), 'Deleted channel');
const feature = z.enum(ALL_FEATURES);
const member = z.string();
const role = z.string();

export const ChannelCreated = event('ChannelCreated', 'A channel was created.', {
  name,
  features: z.array(feature),
});
export const ChannelRenamed = event('ChannelRenamed', 'A channel got another name.', { name });
export const ChannelDeleted = event('ChannelDeleted', 'A channel was deleted, and its text erased.', {});
export const RoleGiven = event('RoleGiven', 'A person became a member of a channel, or got another role.', {
  member,
  role,
  invitedBy: z.string().optional(),
});
export const MemberLeft = event('MemberLeft', 'A member left a channel.', { member });
export const MemberRemoved = event('MemberRemoved', 'A member was removed from a channel by another.', {
  member,
});
export const RoleSaved = event('RoleSaved', 'A custom role was created or changed.', {
  role,
  title: erasable(z.string().optional(), 'Deleted role'),
  rights: z.array(z.enum(ALL_RIGHTS)).optional(),
});
export const RoleDeleted = event('RoleDeleted', 'A custom role was deleted.', { role });
export const ConnectingSwitched = event(
  'ConnectingSwitched',
  'A built-in role gained or lost `apikeys:create`.',
  { role, on: z.boolean() },
);
export const FeatureSwitched = event('FeatureSwitched', 'A channel switched one of its features on or off.', {
  feature,
  on: z.boolean(),
});
export const FeatureWithheld = event(
  'FeatureWithheld',
  'An admin withheld a feature from a channel, or ceased to.',
  { feature, withheld: z.boolean() },
);

export const AppsPaused = event('AppsPaused', 'Every app was paused in a channel.', {});
export const AppsResumed = event('AppsResumed', 'A channel’s pause of its apps was ended.', {});

export const channelEvents = [
  AppsPaused,
  AppsResumed,
  ChannelCreated,
  ChannelRenamed,
  ChannelDeleted,
  RoleGiven,
  MemberLeft,
  MemberRemoved,
  RoleSaved,
  RoleDeleted,
  ConnectingSwitched,
  FeatureSwitched,
  FeatureWithheld,
];
export type ChannelEvent = EventOf<typeof channelEvents>;
