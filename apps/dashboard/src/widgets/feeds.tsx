import type { ReactNode } from 'react';
import { deedOf } from '../events/deeds';
import type { WidgetProps } from './picture';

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
      <bdi className="widget-headline">{name ?? 'Someone'}</bdi> {deedOf(type, amount)}
    </div>
  ));
}
