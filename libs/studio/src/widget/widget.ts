import { erasable, event, type Decider, type EventOf, type Need } from '@stagedoor/kernel';
import { z } from 'zod';
import type { Display, DisplayKind } from '../overlay/display';
import { typeOf, type WidgetSettings } from './types/widget-types';

export const MOST_WIDGETS = 200;

export const SEEING_NOTE = '`chat:read`, `events:read` or `music:read` for a widget that shows that.';

export const WidgetCreated = event('WidgetCreated', 'A widget was created.', {
  type: z.string(),
  title: erasable(z.string(), 'Unnamed'),
  settings: erasable(z.string(), ''),
});
export const WidgetChanged = event('WidgetChanged', 'A widget got another title or other settings.', {
  title: erasable(z.string().optional(), 'Unnamed'),
  settings: erasable(z.string().optional(), ''),
});
export const WidgetDeleted = event('WidgetDeleted', 'A widget was deleted, and so left every overlay.', {});

const events = [WidgetCreated, WidgetChanged, WidgetDeleted];

export interface Widget extends Display {
  /** It never changes, so neither does what it takes to see it. */
  readonly type: string;
  /** As JSON. */
  readonly settings: string;
}

export const widgets: Decider<Widget, EventOf<typeof events>> = {
  name: 'widget',
  events,
  evolve(widget, { type, data, channel }) {
    if (type === 'WidgetCreated') return { ...data, channel: channel ?? '', deleted: false };
    if (!widget) return undefined;
    return type === 'WidgetDeleted'
      ? { ...widget, title: '', settings: '', deleted: true }
      : { ...widget, title: data.title ?? widget.title, settings: data.settings ?? widget.settings };
  },
};

export const WIDGET: DisplayKind = {
  name: 'widget',
  decider: widgets,
  reading: { permission: 'widgets:read', feature: 'feature:widgets' },
  editing: { permission: 'widgets:edit', feature: 'feature:widgets' },
};

export function settingsOf({ settings }: Widget): WidgetSettings {
  return JSON.parse(settings) as WidgetSettings;
}

export function needsToSee(widget: { type: string }): Need[] {
  const { right } = typeOf(widget);
  return right ? [{ right, neededBy: `The ${widget.type} widget` }] : [];
}
