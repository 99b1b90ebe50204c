import { Id } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';
import { Line } from '../settings';

export const alert = nodeType({
  type: 'alert',
  title: 'Alert',
  summary: 'Queues an alert in the channel’s alert widgets. What you leave out is as each widget has it.',
  settings: z.strictObject({
    title: Line.min(1),
    text: Line.optional(),
    image: Id.optional().describe('An uploaded image.'),
    sound: Id.optional().describe('An uploaded sound.'),
    seconds: z.int().min(1).max(60).optional(),
  }),
  right: 'overlays:edit',
  templates: { title: 'text', text: 'text' },
  action: {
    operation: () => 'alert_show',
    input: (settings) => settings,
    result: () => ({ detail: 'The alert was queued.' }),
  },
});
