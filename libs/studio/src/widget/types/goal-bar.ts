import { z } from 'zod';
import { Label, look, widgetType } from './widget-type';

export const goalBar = widgetType({
  title: 'Goal bar',
  settings: z
    .strictObject({
      type: z.literal('goal'),
      label: Label.default('Goal'),
      target: z.number().positive().max(1e9).default(100),
      start: z.number().min(0).max(1e9).default(0).describe('Giving it anew takes the bar back to it.'),
      ...look(30, 'left'),
    })
    .describe('Progress towards a target, which a widget_update node or widget_set_value moves.'),
  box: { x: 610, y: 930, width: 700, height: 110 },
  value: { is: 'number', setting: 'start', startsAs: ({ start }) => start },
  show: ({ start }, { value }) => ({ progress: Number(value?.number ?? start) }),
});
