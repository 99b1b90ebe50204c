import type { ManifestInput, Part } from '../manifest';
import { answered, calm, cooldownSetting, levelSetting } from './parts';

function list(action: string, more: object = {}): Part['nodes'][number] {
  return { id: 'quote', type: 'list', settings: { name: 'quotes', action, ...more } };
}

export const quotes: ManifestInput = {
  id: 'quotes',
  version: '1',
  title: 'Quotes',
  summary:
    'Keeps memorable lines. “!quote” tells one at random and “!quote 7” the seventh. “!addquote” and “!delquote” look after them.',
  rights: ['automations:execute', 'chat:read', 'chat:send'],
  settings: [{ ...levelSetting, title: 'Who may add and delete quotes' }, cooldownSetting],
  data: [{ name: 'quotes', title: 'Quotes', type: 'list' }],
  commands: [
    {
      name: 'tell',
      title: '!quote',
      command: 'quote',
      ...answered(
        [calm, list('pick', { number: '{{args}}' })],
        'Quote {{quote.number}}: {{quote.text}}',
        'There is no such quote.',
      ),
    },
    {
      name: 'add',
      title: '!addquote',
      command: 'addquote',
      level: '{{settings.level}}',
      ...answered(
        [list('add', { text: '{{args}}' })],
        'That is quote {{quote.number}}.',
        'Type !addquote and a line that is not a quote yet.',
      ),
    },
    {
      name: 'delete',
      title: '!delquote',
      command: 'delquote',
      level: '{{settings.level}}',
      ...answered(
        [list('remove', { number: '{{args}}' })],
        'Quote {{quote.number}} is deleted.',
        'Type !delquote and the number of a quote.',
      ),
    },
  ],
  functions: [
    {
      name: 'tell',
      title: 'Tell a quote',
      description: 'Posts one at random.',
      ...answered([list('pick')], 'Quote {{quote.number}}: {{quote.text}}', 'There are no quotes yet.'),
    },
  ],
};
