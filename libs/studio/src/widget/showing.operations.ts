import { effect } from '@stagedoor/gate';
import { Journal, newId } from '@stagedoor/journal';
import { ChannelRef, Id, Nothing, now, pages, printable, Refusal, type TestMark } from '@stagedoor/kernel';
import { z } from 'zod';
import { requireMedia } from '../media/media';
import { displayIn } from '../overlay/display';
import { DisplayRow } from '../overlay/display.view';
import { OVERLAY } from '../overlay/overlay';
import { typeOf } from './types/widget-types';
import { settingsOf, WIDGET, widgets } from './widget';
import { which } from './widget.operations';
import { AlertRow } from './widget.tables';

const ON_STREAM = {
  output: Nothing,
  callers: ['person', 'app', 'automation'],
  inTests: ({ showOnStream }: TestMark) => showOnStream,
} as const;

const Words = z
  .string()
  .max(2000)
  .overwrite((words) => words.split(/\r?\n/).map(printable).join('\n'));
const Amount = z.number().min(-1e9).max(1e9);

const showAlert = effect({
  name: 'alert_show',
  title: 'Show an alert',
  summary:
    'Queue an alert in the channel’s alert widgets, on stream. What you leave out is as each widget has it.',
  input: z.strictObject({
    channel: ChannelRef,
    title: Words,
    text: Words.default(''),
    image: Id.optional().describe('From media_list.'),
    sound: Id.optional().describe('From media_list.'),
    seconds: z.int().min(1).max(60).optional(),
  }),
  guard: OVERLAY.editing,
  ...ON_STREAM,
  undo: 'never',
  async handle(alert, { db }) {
    const { channel } = alert;
    if (!(await db.existsBy(DisplayRow, { channel, type: 'alerts', deleted: false })))
      throw new Refusal('not_found', 'The channel has no alerts widget to show it in.', {
        page: pages.channel(channel, 'overlays'),
      });
    await requireMedia(db, channel, alert);
    await db.insert(AlertRow, { ...alert, id: newId(), at: now() });
    return {};
  },
});

const setValue = effect({
  name: 'widget_set_value',
  title: 'Set what a widget shows',
  summary:
    'Give a text widget other words, or set or add to a goal bar’s progress or the seconds that a countdown has left. It shows on stream at once.',
  input: z
    .strictObject({ ...which, text: Words.optional(), set: Amount.optional(), add: Amount.optional() })
    .refine(
      ({ text, set, add }) => [text, set, add].filter((one) => one !== undefined).length === 1,
      'needs one of text, set and add',
    ),
  guard: WIDGET.editing,
  ...ON_STREAM,
  destructive: true,
  undo: 'never',
  async handle({ channel, widget: id, text, set, add }, { work, db, use }) {
    const widget = await use(Journal).transact((work) => displayIn(work, widgets, channel, id));
    const { value, title } = typeOf(widget);
    if (value?.is !== (text === undefined ? 'number' : 'text'))
      throw new Refusal(
        'invalid_input',
        `A widget of the type ${title} takes ${value ? { text: 'text', number: 'set or add' }[value.is] : 'no value'}.`,
      );

    const floor = value.floor?.(now()) ?? null;
    const fresh =
      set === undefined
        ? Math.max(Number(value.startsAs(settingsOf(widget))), floor ?? -Infinity) + (add ?? 0)
        : (floor ?? 0) + set;
    await db.query(
      `INSERT INTO widget_values VALUES ($1, $2, $3, $4, $7)
       ON CONFLICT (widget) DO UPDATE SET by_person = widget_values.by_person OR $7,
         text = $3, number = coalesce(greatest(widget_values.number, $5) + $6, $4)`,
      [id, channel, text, text === undefined ? fresh : null, floor, add, work.origin.actor.kind === 'person'],
    );
    return {};
  },
});

export const showingOperations = [showAlert, setValue];
