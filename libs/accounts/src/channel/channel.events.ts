import { ALL_FEATURES, ALL_ROLES, erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const ChannelCreated = event('ChannelCreated', 'A channel was created.', {
  name: erasable(z.string(), 'Unnamed channel'),
  features: z.array(z.enum(ALL_FEATURES)),
});

export const RoleGiven = event('RoleGiven', 'A person became a member of a channel, or got another role.', {
  member: z.string(),
  role: z.enum(ALL_ROLES),
});

export const FeatureSwitched = event('FeatureSwitched', 'A channel’s feature was switched on or off.', {
  feature: z.enum(ALL_FEATURES),
  on: z.boolean(),
});

export const channelEvents = [ChannelCreated, RoleGiven, FeatureSwitched];

export type ChannelEvent = EventOf<typeof channelEvents>;
