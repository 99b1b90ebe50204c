import { ChannelEventType } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from './node-type';

export const event = nodeType({
  type: 'event',
  summary: 'Trigger: starts a run at each channel event of one type. Needs the right events:read.',
  settings: z.strictObject({
    type: ChannelEventType,
    reactToTests: z.boolean().default(false).describe('Whether event_test starts it too.'),
  }),
  trigger: true,
  right: 'events:read',
  listensFor: (settings) => settings,
});
