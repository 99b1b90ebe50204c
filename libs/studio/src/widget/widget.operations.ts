import { command, jsonSchemaOf, query } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, Name, Nothing, paging, untrusted, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { z } from 'zod';
import { arrange } from '../overlay/arrange';
import { displayIn } from '../overlay/display';
import { pageOfDisplays } from '../overlay/display.view';
import { Box, OVERLAY } from '../overlay/overlay';
import { UrlGiven, UrlStatus, Urls } from '../url/urls';
import { typeOf, WIDGET_TYPES, WidgetSettings } from './types/widget-types';
import { needsToSee, SEEING_NOTE, settingsOf, WIDGET, widgets } from './widget';
import { WidgetStore } from './widget-store';
import { ValueRow } from './widget.tables';

export const which = { channel: ChannelRef, widget: Id.describe('The id of a widget.') };

const EDITING = { guard: WIDGET.editing, callers: ['person', 'app'] } as const;

const listTypes = query({
  name: 'widget_types',
  title: 'List the types of widget',
  summary: 'List every type of widget, with the JSON Schema of its settings and its usual place.',
  input: z.strictObject({ channel: ChannelRef }),
  output: listOf(
    z.object({
      type: z.string(),
      title: z.string(),
      allowed: z.boolean(),
      box: Box,
      settings: z.record(z.string(), z.unknown()),
    }),
  ),
  guard: WIDGET.reading,
  callers: ['person'],
  handle: (_, { holds }) => ({
    items: WIDGET_TYPES.map(({ settings, title, box, right }) => ({
      type: settings.shape.type.value,
      title,
      box,
      allowed: !right || holds(right),
      settings: jsonSchemaOf(settings, 'input'),
    })),
  }),
});

const listWidgets = query({
  name: 'widget_list',
  title: 'List widgets',
  summary: `List a channel’s widgets with their settings, newest first. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    z.object({
      id: z.string(),
      title: z.string(),
      type: z.string(),
      settings: z.record(z.string(), z.unknown()),
      untrusted: untrusted({
        value: z
          .union([z.string(), z.number()])
          .nullable()
          .describe('The text or the progress that was set in place of its settings’, if you may edit it.'),
      }),
      ...UrlStatus.shape,
    }),
  ),
  guard: WIDGET.reading,
  callers: ['person', 'app'],
  async handle({ channel, ...page }, context) {
    const { items: found, next } = await pageOfDisplays(widgets, channel, page, context);
    const values = context.holds('widgets:edit') ? await context.db.findBy(ValueRow, { channel }) : [];
    const valueOf = ({ id, type }: { id: string; type: string }): string | number | null => {
      const row = values.find(({ widget }) => widget === id);
      return row && type === 'goal' ? Number(row.number) : (row?.text ?? null);
    };
    const items = [];
    for (const widget of found)
      items.push({
        ...widget,
        untrusted: { value: valueOf(widget) },
        settings: settingsOf(widget),
        ...(await context.use(Urls).statusOf(context.work, widget.id)),
      });
    return { items, next };
  },
});

const createWidget = command({
  name: 'widget_create',
  title: 'Create a widget',
  summary:
    'Create a widget, and get a URL that shows it alone. Given an overlay, it is also put on that, in front.',
  input: z
    .strictObject({
      channel: ChannelRef,
      title: Name.optional(),
      settings: WidgetSettings,
      overlay: Id.optional().describe('The id of an overlay.'),
      box: Box.optional().describe('Its place on that, in pixels. By default, the usual one for its type.'),
    })
    .refine(({ overlay, box }) => !box || overlay !== undefined, 'needs an overlay to go with a box'),
  output: UrlGiven.extend({ id: z.string() }),
  ...EDITING,
  guardNote: `${SEEING_NOTE} \`overlays:edit\` to put it on an overlay.`,
  alsoNeeds: ({ settings }) => needsToSee(settings),
  undo: 'restored',
  async handle(
    { channel, settings, title = typeOf(settings).title, overlay, box = typeOf(settings).box },
    context,
  ) {
    const { work, use, demand } = context;
    const id = await use(WidgetStore).add(work, channel, title, settings);
    if (overlay !== undefined) {
      demand([{ right: OVERLAY.editing.permission, feature: OVERLAY.editing.feature }]);
      await arrange(channel, overlay, (layers) => [...layers, { ...box, widget: id }], context);
    }
    return { id, ...(await use(Urls).give(context, WIDGET, channel, id)) };
  },
});

const updateWidget = command({
  name: 'widget_update',
  title: 'Change a widget',
  summary:
    'Change a widget’s title or some of its settings, which are as for widget_create. What you leave out stays, and null takes a setting back to its default.',
  input: z.strictObject({
    ...which,
    title: Name.optional(),
    settings: z.record(z.string(), z.unknown()).optional(),
  }),
  output: Nothing,
  ...EDITING,
  guardNote: SEEING_NOTE,
  destructive: true,
  undo: 'restored',
  async handle({ channel, widget: id, ...changes }, { work, use, demand }) {
    const widget = await displayIn(work, widgets, channel, id);
    demand(needsToSee(widget));
    await use(WidgetStore).change(work, id, widget, changes);
    return {};
  },
});

const deleteWidget = command({
  name: 'widget_delete',
  title: 'Delete a widget',
  summary: 'Delete a widget. It leaves every overlay, and its own URL stops working.',
  input: z.strictObject(which),
  output: Nothing,
  ...EDITING,
  destructive: true,
  undo: 'restored',
  async handle({ channel, widget }, { work, use }) {
    await displayIn(work, widgets, channel, widget);
    await use(WidgetStore).remove(work, widget);
    return {};
  },
});

export const widgetOperations = [listTypes, listWidgets, createWidget, updateWidget, deleteWidget];
