import { isDeepStrictEqual } from 'node:util';
import { command, query } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ChannelRef, Id, listOf, Name, Nothing, paging, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { UrlGiven, UrlStatus, Urls } from '../url/urls';
import { SEEING_NOTE } from '../widget/widget';
import { arrange } from './arrange';
import { displayIn } from './display';
import { pageOfDisplays, requireRoom } from './display.view';
import {
  Layer,
  OverlayCreated,
  OverlayDeleted,
  OverlayRenamed,
  OVERLAY,
  overlays,
  placedOn,
} from './overlay';

const MOST_OVERLAYS = 100;

const which = { channel: ChannelRef, overlay: Id.describe('The id of an overlay.') };
const Layers = z.array(Layer).describe('Each widget’s place in pixels, from the back to the front.');
const Summary = z.object({ id: z.string(), title: z.string(), layers: Layers, ...UrlStatus.shape });

const READING = { guard: OVERLAY.reading, callers: ['person', 'app'] } as const;
const EDITING = { guard: OVERLAY.editing, callers: ['person', 'app'] } as const;

const listOverlays = query({
  name: 'overlay_list',
  title: 'List overlays',
  summary: 'List a channel’s overlays with their layers, newest first. widget_list says what each widget is.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(Summary),
  ...READING,
  async handle({ channel, ...page }, context) {
    const { work, use } = context;
    const { items: found, next } = await pageOfDisplays(overlays, channel, page, context);
    const items = [];
    for (const overlay of found) {
      const layers = (await placedOn(work, overlay)).map(({ layer }) => layer);
      items.push({ ...overlay, layers, ...(await use(Urls).statusOf(work, overlay.id)) });
    }
    return { items, next };
  },
});

const createOverlay = command({
  name: 'overlay_create',
  title: 'Create an overlay',
  summary:
    'Create an empty, transparent page of 1920×1080, and get its URL for a browser source in OBS. widget_create puts widgets on it.',
  input: z.strictObject({ channel: ChannelRef, title: Name }),
  output: UrlGiven.extend({ id: z.string() }),
  ...EDITING,
  undo: 'restored',
  async handle({ channel, title }, context) {
    const { work, db, use } = context;
    await requireRoom(db, 'overlay', channel, MOST_OVERLAYS);
    const id = newId();
    await work.change(overlays, id, () => [OverlayCreated({ title })]);
    return { id, ...(await use(Urls).give(context, OVERLAY, channel, id)) };
  },
});

const renameOverlay = command({
  name: 'overlay_rename',
  title: 'Rename an overlay',
  summary: 'Give an overlay a new title.',
  input: z.strictObject({ ...which, title: Name }),
  output: z.object({ id: z.string(), title: z.string() }),
  ...EDITING,
  destructive: true,
  undo: 'restored',
  async handle({ channel, overlay: id, title }, { work }) {
    if ((await displayIn(work, overlays, channel, id)).title !== title)
      await work.change(overlays, id, () => [OverlayRenamed({ title })]);
    return { id, title };
  },
});

const arrangeOverlay = command({
  name: 'overlay_arrange',
  title: 'Arrange an overlay',
  summary:
    'Replace an overlay’s layers, to add, move, resize, reorder or take off widgets. It shows on stream at once.',
  input: z.strictObject({
    ...which,
    layers: Layers,
    before: Layers.optional().describe(
      'The layers as you read them. If someone has changed them since, nothing is done.',
    ),
  }),
  output: Nothing,
  ...EDITING,
  guardNote: SEEING_NOTE,
  destructive: true,
  undo: 'restored',
  async handle({ channel, overlay, layers, before }, context) {
    const replace = (present: Layer[]): Layer[] => {
      if (before && !isDeepStrictEqual(before, present))
        throw new Refusal(
          'conflict',
          'Someone has changed the overlay meanwhile. Look at it again, and repeat your change.',
        );
      return layers;
    };
    await arrange(channel, overlay, replace, context);
    return {};
  },
});

const deleteOverlay = command({
  name: 'overlay_delete',
  title: 'Delete an overlay',
  summary: 'Delete an overlay. Its URL stops working, and its widgets stay.',
  input: z.strictObject(which),
  output: Nothing,
  ...EDITING,
  destructive: true,
  undo: 'restored',
  async handle({ channel, overlay }, { work, use }) {
    await displayIn(work, overlays, channel, overlay);
    await work.change(overlays, overlay, () => [OverlayDeleted({})]);
    await use(Urls).revoke(work, overlay);
    return {};
  },
});

export const overlayOperations = [listOverlays, createOverlay, renameOverlay, arrangeOverlay, deleteOverlay];
