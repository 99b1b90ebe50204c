import { reaches, SECOND, SlidingWindow, type Right } from '@stagedoor/kernel';
import { z } from 'zod';

import { TimeoutSeconds, ViewerName } from '../../chat/viewers';
import { templateWith } from '../template';
import type { Behaviour, Deed, Heard } from './rule-kind';

/** What every filter has besides its own test. */
export const penalty = {
  action: z
    .enum(['delete', 'timeout', 'ban'])
    .default('delete')
    .describe('Needs chat:delete, chat:timeout or chat:ban. IRC cannot delete.'),
  timeoutSeconds: TimeoutSeconds.default(60),
  warning: templateWith('user')
    .optional()
    .describe('Posted as well, at most every 10 seconds. It may hold {{user}}, and needs chat:send.'),
  exemptLevel: z
    .enum(['subscriber', 'vip', 'moderator'])
    .default('moderator')
    .describe('The lowest level that is exempt.'),
  exemptViewers: z.array(ViewerName).max(200).default([]),
};

type Penalty = z.output<z.ZodObject<typeof penalty>>;

export function rightsOfFilter({ action, warning }: Penalty): Right[] {
  return [`chat:${action}`, ...(warning === undefined ? [] : (['chat:send'] as const))];
}

export function filter(rule: Penalty, offends: (message: Heard) => boolean): Behaviour {
  const { action, timeoutSeconds: seconds, warning, exemptLevel } = rule;
  // By the very name: one that only looks like it is someone else's.
  const exempt = new Set(rule.exemptViewers.map((name) => name.toLowerCase()));
  // Lines that were on their way together earn one timeout or ban between them.
  const punished = new SlidingWindow(
    1,
    { delete: 0, timeout: Math.min(seconds, 5), ban: 5 }[action] * SECOND,
  );
  const warnings = new SlidingWindow(1, 10 * SECOND);
  const details = {
    delete: {},
    timeout: { seconds, reason: 'Caught by a filter' },
    ban: { reason: 'Caught by a filter' },
  };
  return {
    harshness: { delete: 0, timeout: seconds, ban: Number.MAX_SAFE_INTEGER }[action],
    catches(message) {
      const { id, platform, viewer, name, level, at } = message;
      if (reaches(level, exemptLevel) || exempt.has(name.toLowerCase()) || !offends(message))
        return undefined;
      if (punished.wait(`${platform} ${viewer}`, at) > 0) return [];
      punished.use(`${platform} ${viewer}`, at);
      const deeds: Deed[] = [{ operation: `chat_${action}`, input: { message: id, ...details[action] } }];
      if (warning === undefined || warnings.wait(platform, at) > 0) return deeds;
      warnings.use(platform, at);
      return [...deeds, { say: warning, variables: { user: name } }];
    },
  };
}
