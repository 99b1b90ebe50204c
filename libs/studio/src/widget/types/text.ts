import { z } from 'zod';
import { look, widgetType } from './widget-type';

export const text = widgetType({
  title: 'Text',
  settings: z
    .strictObject({
      type: z.literal('text'),
      text: z.string().max(2000).default('').meta({ contentMediaType: 'text/plain' }),
      ...look(40, 'left'),
    })
    .describe('Some words, which a widget_update node or widget_set_value can replace.'),
  box: { x: 40, y: 40, width: 500, height: 260 },
  value: { is: 'text', setting: 'text', startsAs: (settings) => settings.text },
  show: (settings, { value }) => ({ text: value?.text ?? settings.text }),
});
