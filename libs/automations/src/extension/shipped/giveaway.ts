import type { ManifestInput, Part } from '../manifest';
import { answered, levelSetting, say } from './parts';

type Node = Part['nodes'][number];

const gate = (action: string, amount = 0): Node => ({
  id: 'open',
  type: 'counter',
  settings: { name: 'open', action, amount },
});
const entries = (action: string, more: object = {}): Node => ({
  id: 'entry',
  type: 'list',
  settings: { name: 'entries', action, ...more },
});
const banner = (text: string): Node => ({
  id: 'banner',
  type: 'widget_update',
  settings: { widget: '{{widgets.banner}}', action: 'text', text },
});

const INVITATION = 'Type !{{settings.enter}} to win {{settings.prize}}!';

const opening = {
  nodes: [entries('clear'), gate('set', 1), say('say', INVITATION, true), banner(INVITATION)],
};
const drawing = answered(
  [gate('set'), entries('draw')],
  say('yes', '{{entry.text}} wins {{settings.prize}}!', true),
  'Nobody is left to draw.',
  [banner('{{entry.text}} wins!')],
);

export const giveaway: ManifestInput = {
  id: 'giveaway',
  version: '1',
  title: 'Giveaway',
  summary:
    '“!giveaway” opens one, each viewer can enter once, and “!draw” closes it and picks a winner. Draw again for another.',
  rights: ['automations:execute', 'chat:read', 'chat:send', 'widgets:edit'],
  settings: [
    { name: 'prize', title: 'Prize', type: 'text', default: 'the giveaway' },
    { name: 'enter', title: 'Command to enter, without “!”', type: 'text', default: 'enter' },
    { ...levelSetting, title: 'Who may open it and draw' },
    { ...levelSetting, name: 'entrants', title: 'Who may enter', default: 'viewer' },
  ],
  data: [
    { name: 'entries', title: 'Entries', type: 'list' },
    { name: 'open', title: 'Giveaways open', type: 'counter' },
  ],
  widgets: [{ name: 'banner', title: 'Giveaway', settings: { type: 'text' } }],
  commands: [
    { name: 'open', title: '!giveaway', command: 'giveaway', level: '{{settings.level}}', ...opening },
    {
      name: 'enter',
      title: 'Enter',
      command: '{{settings.enter}}',
      level: '{{settings.entrants}}',
      nodes: [
        gate('read'),
        { id: 'if', type: 'condition', settings: { value: '{{open.value}}', test: 'equals', other: 1 } },
        entries('add', { text: '{{user}}' }),
      ],
    },
    { name: 'draw', title: '!draw', command: 'draw', level: '{{settings.level}}', ...drawing },
  ],
  functions: [
    {
      name: 'open',
      title: 'Open a giveaway',
      description: 'Empties the entries and invites the chat.',
      ...opening,
    },
    {
      name: 'draw',
      title: 'Draw a winner',
      description: 'Closes the giveaway and announces one entrant.',
      ...drawing,
    },
  ],
};
