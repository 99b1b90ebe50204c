import { DAY, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from './node-type';

export const delay = nodeType({
  type: 'delay',
  summary: 'Waits before the nodes that follow it.',
  settings: z.strictObject({
    seconds: z
      .number()
      .positive()
      .max((7 * DAY) / SECOND),
  }),
  pause: ({ seconds }) => seconds,
});
