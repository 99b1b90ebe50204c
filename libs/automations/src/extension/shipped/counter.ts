import type { ManifestInput, Part } from '../manifest';
import { calm, cooldownSetting, levelSetting, say } from './parts';

const LINE = '{{settings.label}}: {{count.value}}';

function count(action: string, amount: number | string): Part['nodes'][number] {
  return { id: 'count', type: 'counter', settings: { name: 'count', action, amount } };
}

const show = {
  id: 'show',
  type: 'widget_update',
  settings: { widget: '{{widgets.count}}', action: 'text', text: LINE },
};

export const counter: ManifestInput = {
  id: 'counter',
  version: '1',
  title: 'Counter',
  summary:
    'Counts deaths, wins or anything else, in chat and in a widget. “!count” tells the number, “!add” adds one and “!setcount 7” sets it.',
  rights: ['automations:execute', 'chat:read', 'chat:send', 'widgets:edit'],
  settings: [
    { name: 'label', title: 'What is counted', type: 'text', default: 'Deaths' },
    { name: 'tell', title: 'Command that tells the number', type: 'text', default: 'count' },
    { name: 'add', title: 'Command that adds one', type: 'text', default: 'add' },
    { ...levelSetting, title: 'Who may change the number' },
    cooldownSetting,
  ],
  data: [{ name: 'count', title: 'Count', type: 'counter' }],
  widgets: [{ name: 'count', title: 'Counter', settings: { type: 'text', text: '{{settings.label}}' } }],
  commands: [
    {
      name: 'tell',
      title: 'Tell the number',
      command: '{{settings.tell}}',
      nodes: [calm, count('read', 0), show, say('say', LINE)],
    },
    {
      name: 'add',
      title: 'Add one',
      command: '{{settings.add}}',
      level: '{{settings.level}}',
      nodes: [count('add', 1), show, say('say', LINE)],
    },
    {
      name: 'set',
      title: '!setcount',
      command: 'setcount',
      level: '{{settings.level}}',
      nodes: [count('set', '{{args}}'), show, say('say', LINE)],
    },
  ].map((command) => {
    // The widget and the answer each follow the count, so a deleted widget does not silence the command.
    const row = ['start', ...command.nodes.slice(0, -1).map(({ id }) => id)];
    return {
      ...command,
      edges: [
        ...row.slice(1).map((to, index) => ({ from: row[index] ?? '', to })),
        { from: 'count', to: 'say' },
      ],
    };
  }),
  functions: [
    { name: 'add', title: 'Add one', nodes: [count('add', 1), show] },
    { name: 'reset', title: 'Reset', description: 'Sets the number to 0.', nodes: [count('set', 0), show] },
  ],
};
