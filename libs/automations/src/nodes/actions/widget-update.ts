import { Id } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';
import { Amount, byChoice, Line, numberIn } from '../settings';

export const widgetUpdate = nodeType({
  type: 'widget_update',
  title: 'Update widget',
  summary:
    'Changes what a widget shows: a text’s words, a goal bar’s progress, or the seconds that a countdown has left.',
  settings: byChoice(
    z.strictObject({
      widget: Id,
      action: z
        .enum(['text', 'set', 'add'])
        .describe('text is for a text widget. set and add are for a goal bar or a countdown.'),
      text: Line.optional(),
      amount: Amount.optional(),
    }),
    'action',
    { text: ['text'], set: ['amount'], add: ['amount'] },
  ),
  right: 'widgets:edit',
  templates: { text: 'text', amount: 'text' },
  refersTo: ({ widget }) => ({ widget }),
  action: {
    operation: () => 'widget_set_value',
    input: ({ widget, action, text, amount = '' }) => ({
      widget,
      [action]: text ?? numberIn(amount, 'amount'),
    }),
    result: () => ({ detail: 'The widget was updated.' }),
  },
});
