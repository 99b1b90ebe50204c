import { z } from 'zod';
import { alerts } from './alerts';
import { chatBox } from './chat-box';
import { countdown } from './countdown';
import { eventList } from './event-list';
import { goalBar } from './goal-bar';
import { image } from './image';
import { nowPlaying } from './now-playing';
import { text } from './text';
import type { WidgetType } from './widget-type';

export const WIDGET_TYPES = [
  alerts,
  chatBox,
  eventList,
  goalBar,
  countdown,
  text,
  image,
  nowPlaying,
] as const;

type Schema = (typeof WIDGET_TYPES)[number]['settings'];

const NAMES: readonly string[] = WIDGET_TYPES.map(({ settings }) => settings.shape.type.value);

export const WidgetSettings = z.discriminatedUnion(
  'type',
  WIDGET_TYPES.map(({ settings }) => settings) as [Schema],
  {
    error: `must have a type that is one of ${NAMES.join(', ')}`,
  },
);
export type WidgetSettings = z.output<Schema>;

export function typeOf({ type }: { type: string }): WidgetType {
  const found = WIDGET_TYPES[NAMES.indexOf(type)];
  if (!found) throw new Error(`The widget type ${type} is unknown to this release of Stagedoor.`);
  return found;
}
