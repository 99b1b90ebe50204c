import { z } from 'zod';
import { templateWith } from '../template';
import { ruleKind } from './rule-kind';

export const timedMessage = ruleKind({
  settings: z
    .strictObject({
      type: z.literal('timed_message'),
      text: templateWith(),
      everyMinutes: z.int().min(1).max(1440),
      minLines: z
        .int()
        .min(0)
        .max(1000)
        .default(1)
        .describe('How many messages viewers must have written since the last time.'),
      onlyWhenLive: z.boolean().default(false).describe('Whether a platform must report the stream as live.'),
    })
    .describe('Posts on every platform at an interval. Needs chat:send.'),
  nameOf: ({ everyMinutes }) => `Message every ${everyMinutes === 1 ? 'minute' : `${everyMinutes} minutes`}`,
  rightsOf: () => ['chat:send'],
  behave: () => ({}),
});
