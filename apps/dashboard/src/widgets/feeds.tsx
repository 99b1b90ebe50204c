import type { ReactNode } from 'react';
import type { WidgetProps } from './picture';

type ChannelEvent = NonNullable<WidgetProps<'events'>['data']['events']>[number];

const counted = (amount: number | null, noun: string): string =>
  `${(amount ?? 1).toLocaleString('en')} ${noun}${(amount ?? 1) === 1 ? '' : 's'}`;

const DEEDS: Partial<Record<ChannelEvent['type'], (amount: number | null) => string>> = {
  follow: () => 'followed',
  subscription: (amount) => ((amount ?? 1) > 1 ? `subscribed for ${counted(amount, 'month')}` : 'subscribed'),
  gift: (amount) => `gifted ${counted(amount, 'sub')}`,
  cheer: (amount) => `cheered ${counted(amount, 'bit')}`,
  raid: (amount) => `raided with ${counted(amount, 'viewer')}`,
};

export function ChatBox({ data: { messages = [] } }: WidgetProps<'chat'>): ReactNode {
  return messages.map(({ id, name, text }) => (
    <div key={id} className="widget-panel widget-line">
      <bdi className="widget-headline">{name}</bdi> <bdi>{text}</bdi>
    </div>
  ));
}

export function EventList({ data: { events = [] } }: WidgetProps<'events'>): ReactNode {
  return events.map(({ id, type, name, amount }) => (
    <div key={id} className="widget-panel widget-line">
      <bdi className="widget-headline">{name ?? 'Someone'}</bdi> {DEEDS[type]?.(amount)}
    </div>
  ));
}
