import { now } from '@stagedoor/kernel';
import { z } from 'zod';
import { firstBeat } from '../../trigger/schedule';
import { nodeType } from '../node-type';

function works(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

const Expression = z
  .string()
  .trim()
  .max(200)
  // The library also takes seconds, and an H for a time of its own choosing that differs at each reading.
  .refine((text) => text.split(/\s+/).length === 5 && !/\bH\b/i.test(text), {
    error: 'must have five fields: minute, hour, day, month and weekday',
    abort: true,
  })
  .refine(
    (expression) => works(() => firstBeat({ expression, timeZone: 'UTC' }, now())),
    'must be a cron expression that names a time which comes',
  );

const TimeZone = z
  .string()
  .trim()
  .refine(
    (timeZone) => works(() => new Intl.DateTimeFormat('en', { timeZone })),
    'must be a time zone such as Europe/Berlin or UTC',
  );

export const cron = nodeType({
  type: 'cron',
  title: 'Schedule',
  summary: 'Starts a run at times of the day, by the clocks of a time zone.',
  settings: z.strictObject({
    expression: Expression.describe(
      'Minute, hour, day, month and weekday. “0 20 * * FRI” is each Friday at 20:00.',
    ),
    timeZone: TimeZone.describe('Such as Europe/Berlin.'),
  }),
  trigger: { schedule: (settings) => settings },
});
