import { later, MINUTE, SECOND } from '@stagedoor/kernel';
import { CronExpressionParser } from 'cron-parser';

export type Schedule =
  { readonly everySeconds: number } | { readonly expression: string; readonly timeZone: string };

/** What is said at a time of the day is wrong long after it. */
export const LATEST_MINUTES = 5;

export function firstBeat(schedule: Schedule, after: Date): Date {
  return 'everySeconds' in schedule
    ? later(after, schedule.everySeconds * SECOND)
    : CronExpressionParser.parse(schedule.expression, { currentDate: after, tz: schedule.timeZone })
        .next()
        .toDate();
}

/** A timer keeps its rhythm. One that missed beats, as when the server was off, does not make up for them. */
export function nextBeat({ schedule, dueAt }: { schedule: Schedule; dueAt: Date }, at: Date): Date {
  const inRhythm = firstBeat(schedule, dueAt);
  return inRhythm > at ? inRhythm : firstBeat(schedule, at);
}

export function isMissed({ schedule, dueAt }: { schedule: Schedule; dueAt: Date }, at: Date): boolean {
  return 'expression' in schedule && later(dueAt, LATEST_MINUTES * MINUTE) < at;
}
