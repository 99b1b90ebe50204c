import type { Item } from '../api/client';
import { LEVEL_TITLES } from '../chat/message-line';
import { EVENT_CHOICES } from '../events/events';

export type Settings = Item<'bot_rule_list'>['settings'];

/** One setting in a form. What it starts as also says which control it gets. */
export interface Setting {
  readonly name: string;
  readonly label: string;
  readonly initial: string | number | boolean | string[];
  readonly hint?: string;
  readonly choices?: { value: string; label: string }[];
  readonly optional?: boolean;
}

const LEVELS = Object.entries(LEVEL_TITLES).map(([value, label]) => ({ value, label }));

function textWith(...own: string[]): Setting {
  const variables = [...own, 'channel', 'title', 'category', 'uptime'].map((name) => `{{${name}}}`);
  return { name: 'text', label: 'Message', initial: '', hint: `It may hold ${variables.join(', ')}.` };
}

const PENALTY: Setting[] = [
  {
    name: 'action',
    label: 'What happens',
    initial: 'delete',
    hint: 'IRC cannot delete a message.',
    choices: [
      { value: 'delete', label: 'Delete the message' },
      { value: 'timeout', label: 'Time the viewer out' },
      { value: 'ban', label: 'Ban the viewer' },
    ],
  },
  { name: 'timeoutSeconds', label: 'Seconds of a timeout', initial: 60 },
  {
    name: 'warning',
    label: 'Warning',
    initial: '',
    hint: 'Optional. Posted as well, and may hold {{user}}.',
    optional: true,
  },
  {
    name: 'exemptLevel',
    label: 'Exempt from this level up',
    initial: 'moderator',
    choices: LEVELS.slice(1, 4),
  },
  { name: 'exemptViewers', label: 'Exempt viewers', initial: [] },
];

export const RULE_TYPES: Record<Settings['type'], { title: string; settings: Setting[] }> = {
  command: {
    title: 'Command',
    settings: [
      { name: 'command', label: 'Command', initial: '', hint: 'What viewers type, such as !socials.' },
      textWith('user', 'args', 'target'),
      { name: 'aliases', label: 'Aliases', initial: [] },
      { name: 'level', label: 'From this level up', initial: 'viewer', choices: LEVELS },
      { name: 'cooldownSeconds', label: 'Seconds of rest for everyone', initial: 5 },
      { name: 'viewerCooldownSeconds', label: 'Seconds of rest for each viewer', initial: 0 },
    ],
  },
  timed_message: {
    title: 'Timed message',
    settings: [
      textWith(),
      { name: 'everyMinutes', label: 'Minutes between', initial: 15 },
      { name: 'minLines', label: 'Lines of chat between, at least', initial: 1 },
      { name: 'onlyWhenLive', label: 'Only while the stream is live', initial: false },
    ],
  },
  event_reply: {
    title: 'Event reply',
    settings: [
      { name: 'event', label: 'Event', initial: 'follow', choices: EVENT_CHOICES },
      textWith('user', 'amount', 'tier', 'message'),
      { name: 'minAmount', label: 'Months, gifts, bits or raiders, at least', initial: 0 },
      { name: 'reactToTests', label: 'React to tests too', initial: false },
    ],
  },
  link_filter: {
    title: 'Link filter',
    settings: [{ name: 'allowedDomains', label: 'Allowed domains', initial: [] }, ...PENALTY],
  },
  word_filter: {
    title: 'Word filter',
    settings: [
      {
        name: 'words',
        label: 'Words and phrases',
        initial: [],
        hint: 'A * at either end also finds it inside a longer word.',
      },
      ...PENALTY,
    ],
  },
  spam_filter: {
    title: 'Spam filter',
    settings: [
      { name: 'maxCapitalsPercent', label: 'Percent of capitals, at most', initial: 70 },
      { name: 'maxSymbolsPercent', label: 'Percent of symbols, at most', initial: 60 },
      { name: 'maxRun', label: 'The same character in a row, at most', initial: 15 },
      { name: 'maxRepeats', label: 'The same message in a minute, at most', initial: 3 },
      ...PENALTY,
    ],
  },
};
