import { ChannelEventType } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const event = nodeType({
  type: 'event',
  title: 'Channel event',
  summary: 'Starts a run at each event of one type. {{amount}} is its months, gifts, bits or raiders.',
  settings: z.strictObject({
    type: ChannelEventType,
    reactToTests: z.boolean().default(false).describe('Whether a test event starts it too.'),
  }),
  right: 'events:read',
  gives: ['user', 'message', 'amount', 'tier', 'platform'],
  trigger: {
    onEvent:
      (wanted) =>
      ({ type, test, name, message, amount, tier, platform }) =>
        type === wanted.type && (!test || wanted.reactToTests)
          ? { user: name ?? 'Someone', message, amount, tier, platform }
          : undefined,
  },
});
