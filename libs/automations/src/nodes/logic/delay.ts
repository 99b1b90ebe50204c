import { DAY, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const delay = nodeType({
  type: 'delay',
  title: 'Delay',
  summary: 'Waits before the nodes that follow it, also across a restart.',
  settings: z.strictObject({
    seconds: z
      .number()
      .positive()
      .max((7 * DAY) / SECOND),
  }),
  pause: ({ seconds }) => seconds,
});
