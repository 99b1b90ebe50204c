import { DAY, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const timer = nodeType({
  type: 'timer',
  title: 'Timer',
  summary: 'Starts a run at an interval. The first comes one interval after it is switched on.',
  settings: z.strictObject({
    everySeconds: z
      .int()
      .min(1)
      .max((366 * DAY) / SECOND),
  }),
  trigger: { schedule: (settings) => settings },
});
