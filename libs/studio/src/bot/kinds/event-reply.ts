import { ChannelEventType } from '@stagedoor/kernel';
import { z } from 'zod';
import { templateWith } from '../template';
import { ruleKind } from './rule-kind';

export const eventReply = ruleKind({
  settings: z
    .strictObject({
      type: z.literal('event_reply'),
      event: ChannelEventType,
      text: templateWith('user', 'amount', 'tier', 'message'),
      minAmount: z
        .int()
        .min(0)
        .default(0)
        .describe('The fewest months, gifts, bits or raiders that it answers.'),
      reactToTests: z.boolean().default(false).describe('Whether event_test sets it off too.'),
    })
    .describe('Posts on every platform at each event of one type. Needs chat:send and events:read.'),
  nameOf: ({ event }) => `Reply to “${event}”`,
  rightsOf: () => ['chat:send', 'events:read'],
  behave: (rule) => ({
    greets({ type, name, amount, tier, message, test }) {
      const applies =
        type === rule.event && (amount ?? Infinity) >= rule.minAmount && (!test || rule.reactToTests);
      return applies
        ? [{ say: rule.text, variables: { user: name ?? 'Someone', amount, tier, message } }]
        : undefined;
    },
  }),
});
