import type { CallContext } from '@stagedoor/gate';
import { ChannelEventType, LEVELS, Time, type Right } from '@stagedoor/kernel';
import { z } from 'zod';
import type { Box } from '../../overlay/overlay';
import type { ValueRow } from '../widget.tables';

/** What a widget shows besides its settings. Each type has one of these. */
export const WidgetData = z
  .object({
    alerts: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        text: z.string(),
        image: z.string().nullable(),
        sound: z.string().nullable(),
        seconds: z.int().nullable(),
      }),
    ),
    messages: z.array(
      z.object({ id: z.string(), name: z.string(), level: z.enum(LEVELS), text: z.string() }),
    ),
    events: z.array(
      z.object({
        id: z.string(),
        type: ChannelEventType,
        name: z.string().nullable(),
        amount: z.int().nullable(),
      }),
    ),
    progress: z.number(),
    endsAt: Time,
    text: z.string(),
    track: z.object({ title: z.string(), artist: z.string().nullable() }),
  })
  .partial();
export type WidgetData = z.output<typeof WidgetData>;

export interface Sources extends Pick<CallContext, 'db' | 'use'> {
  readonly channel: string;
  readonly at: Date;
  readonly value: ValueRow | undefined;
}

export interface WidgetType<Settings extends z.ZodObject = z.ZodObject> {
  readonly title: string;
  /** With a literal `type`, and a description. */
  readonly settings: Settings;
  /** Its usual place on an overlay. */
  readonly box: Box;
  /** What it takes to read what it shows. */
  readonly right?: Right;
  /** For one that `widget_set_value` can change. */
  readonly value?: {
    readonly is: 'text' | 'number';
    /** The setting that it starts from, and goes back to when that is given anew. */
    readonly setting: string;
    startsAs(settings: z.output<Settings>): string | number;
    /** What a number is set from, and is at least before something is added. */
    floor?(at: Date): number;
  };
  show?(settings: z.output<Settings>, sources: Sources): WidgetData | Promise<WidgetData>;
}

export function widgetType<Settings extends z.ZodObject>(type: WidgetType<Settings>): WidgetType<Settings> {
  return type;
}

const Colour = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((colour) => colour.replace(/^#?/, '#'))
  .regex(/^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/, 'must be a colour such as #ffcc00');

export const Label = z.string().trim().max(200);

/** The settings of any widget that has words. */
export function look(
  fontSize: number,
  align: 'left' | 'center',
): {
  fontSize: z.ZodDefault<z.ZodInt>;
  align: z.ZodDefault<z.ZodEnum<{ left: 'left'; center: 'center'; right: 'right' }>>;
} & Record<'color' | 'accent' | 'background', z.ZodDefault<z.ZodString>> {
  return {
    fontSize: z.int().min(8).max(400).default(fontSize),
    align: z.enum(['left', 'center', 'right']).default(align),
    color: Colour.default('#ffffff'),
    accent: Colour.default('#ffc857'),
    background: Colour.default('#14121fcc').describe('#00000000 is none.'),
  };
}
