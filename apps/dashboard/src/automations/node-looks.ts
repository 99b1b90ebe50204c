import { duration } from '@stagedoor/kit/time';
import {
  IconAdjustments,
  IconArrowsSplit,
  IconBan,
  IconBell,
  IconBolt,
  IconCalendar,
  IconClock,
  IconFilter,
  IconHandClick,
  IconHourglass,
  IconList,
  IconMessage,
  IconMusic,
  IconNumber123,
  IconPlayerPlay,
  IconPlug,
  IconPoint,
  IconPuzzle,
  IconRobot,
  IconSearch,
  IconSnowflake,
  IconTerminal,
  IconTrash,
  IconUserPause,
  IconVideo,
  IconWebhook,
  type Icon,
} from '@tabler/icons-react';
import type { Output } from '../api/client';
import { EVENT_CHOICES } from '../events/events';
import { inWords } from '../settings-form/schema';

export type Graph = Pick<Output<'automation_get'>, 'nodes' | 'edges'>;
export type GraphNode = Graph['nodes'][number];

/** Each setting as text. One that is not set yet reads as “…”. */
type Words = (text: (name: string, otherwise?: string) => string) => string;

const lower = (name: string): string => inWords(name).toLowerCase();
const span = (seconds: string): string => (Number(seconds) > 0 ? duration(Number(seconds)) : '…');
const comparison: Words = (text) => `If ${text('value')} ${lower(text('test'))} ${text('other', '')}`;

const LOOKS: Partial<Record<string, [Icon, Words]>> = {
  timer: [IconClock, (text) => `Every ${span(text('everySeconds')).replace(/^1 /, '')}`],
  manual: [IconHandClick, () => 'When it is run by hand'],
  event: [
    IconBolt,
    (text) =>
      `On “${EVENT_CHOICES.find(({ value }) => value === text('type'))?.label ?? '…'}”${text('reactToTests') === 'true' ? ', tests included' : ''}`,
  ],
  cron: [IconCalendar, (text) => `At “${text('expression')}” in ${text('timeZone')}`],
  chat_command: [
    IconTerminal,
    (text) => `When a ${text('level')} types !${text('command').replace(/^!/, '')}`,
  ],
  keyword: [IconSearch, (text) => `When a message holds ${text('words')}`],
  condition: [IconFilter, comparison],
  branch: [IconArrowsSplit, comparison],
  delay: [IconHourglass, (text) => `Wait ${span(text('seconds'))}`],
  cooldown: [
    IconSnowflake,
    (text) => `Once in ${span(text('seconds'))}${text('per') === 'viewer' ? ' for each viewer' : ''}`,
  ],
  counter: [
    IconNumber123,
    (text) =>
      `${inWords(text('action'))} ${text('action') === 'read' ? '' : `${text('amount')}: `}${text('name')}`,
  ],
  list: [IconList, (text) => `${inWords(text('action'))}: ${text('name')}`],
  chat_send: [IconMessage, (text) => `Say “${text('text')}”`],
  chat_delete: [IconTrash, () => 'Delete the message'],
  chat_timeout: [
    IconUserPause,
    (text) => `Time ${text('viewer', 'the viewer')} out for ${span(text('seconds'))}`,
  ],
  chat_ban: [IconBan, (text) => `Ban ${text('viewer', 'the viewer')}`],
  alert: [IconBell, (text) => `Show “${text('title')}”`],
  widget_update: [
    IconAdjustments,
    (text) =>
      text('action') === 'text'
        ? `Show “${text('text')}” in a widget`
        : `${inWords(text('action'))} ${text('amount')} in a widget`,
  ],
  music: [
    IconMusic,
    (text) => `${inWords(text('action'))} ${text('playlist', text('volume', text('file', '')))}`,
  ],
  // Only its host, as the screen may be on stream.
  webhook: [
    IconWebhook,
    (text) => `Send a webhook to ${URL.canParse(text('url')) ? new URL(text('url')).host : text('host')}`,
  ],
  obs: [
    IconVideo,
    (text) => `${inWords(text('request'))} ${text('filter', text('source', text('scene', '')))}`,
  ],
  streamerbot: [IconRobot, (text) => `Start “${text('action')}” in Streamer.bot`],
  source_tool: [IconPlug, (text) => `Call ${text('tool')}`],
  run_automation: [IconPlayerPlay, () => 'Run another automation'],
  extension_function: [IconPuzzle, (text) => `Run the function ${text('function')}`],
};

export function lookOf({ type, settings }: Pick<GraphNode, 'type' | 'settings'>): {
  Icon: Icon;
  words: string;
} {
  const [Icon, words] = LOOKS[type] ?? [IconPoint, () => inWords(type)];
  const text = (name: string, otherwise = '…'): string =>
    settings[name] === undefined ? otherwise : [settings[name] as string | string[]].flat().join(', ');
  return { Icon, words: words(text).trim() };
}
