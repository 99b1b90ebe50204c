import { command, query } from '@stagedoor/gate';
import { newId, olderThan } from '@stagedoor/journal';
import { ChannelRef, Id, listOf, Name, notFound, Nothing, paging, Refusal, toPage } from '@stagedoor/kernel';
import { fileTypeFromBuffer } from 'file-type';
import { z } from 'zod';
import { pageOfDisplays } from '../overlay/display.view';
import { MOST_WIDGETS, settingsOf, widgets } from '../widget/widget';
import { findFile, MEDIA_KINDS, mediaIn, MediaRow } from './media';
import { MediaDeleted, MediaUploaded, uploads } from './media.events';

const MEGABYTE = 2 ** 20;
const [LARGEST, PER_CHANNEL, MOST_FILES] = [7, 200, 500];

/** What every browser source plays. Not SVG, which can hold scripts. */
const KINDS = {
  image: ['png', 'apng', 'jpg', 'gif', 'webp', 'avif'],
  sound: ['mp3', 'wav', 'ogg', 'oga', 'opus', 'flac', 'm4a'],
};

const READING = { permission: 'widgets:read', feature: 'feature:widgets' } as const;
const EDITING = { permission: 'widgets:edit', feature: 'feature:widgets' } as const;
const which = { channel: ChannelRef, media: Id };

const listMedia = query({
  name: 'media_list',
  title: 'List images and sounds',
  summary: 'List the images and sounds that people have uploaded, for widgets and alerts, newest first.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    z.object({
      id: z.string(),
      name: z.string(),
      kind: z.enum(MEDIA_KINDS),
      size: z.int().describe('In bytes.'),
    }),
  ),
  guard: READING,
  callers: ['person', 'app'],
  handle: async ({ channel, ...page }, { db }) =>
    toPage(await db.find(MediaRow, olderThan(page, { channel })), page.limit),
});

const getMedia = query({
  name: 'media_get',
  title: 'Get an image or a sound',
  summary: 'Get an uploaded file as a data URL.',
  input: z.strictObject(which),
  output: z.object({ dataUrl: z.string() }),
  guard: READING,
  callers: ['person'],
  async handle({ channel, media }, { db }) {
    const file = await findFile(db, channel, media);
    if (!file) throw notFound('upload in this channel');
    return { dataUrl: `data:${file.type};base64,${file.bytes.toString('base64')}` };
  },
});

const upload = command({
  name: 'media_upload',
  title: 'Upload an image or a sound',
  summary: `Upload a PNG, JPEG, GIF, WebP or AVIF image, or an MP3, WAV, Ogg, FLAC or M4A sound, of up to ${LARGEST} MB.`,
  input: z.strictObject({ channel: ChannelRef, name: Name, base64: z.string() }),
  output: z.object({ id: z.string() }),
  guard: EDITING,
  callers: ['person'],
  async handle({ channel, name, base64 }, { work, db }) {
    const bytes = Buffer.from(base64, 'base64');
    if (bytes.length === 0) throw new Refusal('invalid_input', 'The file is empty.');
    if (bytes.length > LARGEST * MEGABYTE)
      throw new Refusal('too_large', `The file is over the limit of ${LARGEST} MB.`);
    const found = await fileTypeFromBuffer(bytes).catch(() => undefined);
    const kind = MEDIA_KINDS.find((one) => found && KINDS[one].includes(found.ext));
    if (!found || !kind)
      throw new Refusal(
        'invalid_input',
        `The file is ${found ? `of the type ${found.ext.toUpperCase()}` : 'of no type that can be used'}. Upload a PNG, JPEG, GIF, WebP or AVIF image, or an MP3, WAV, Ogg, FLAC or M4A sound.`,
      );

    const row = {
      id: newId(),
      channel,
      name,
      kind,
      type: found.mime.replace(/;.*/, ''),
      size: bytes.length,
      bytes,
    };
    await work.change(uploads, channel, () => [MediaUploaded({ media: row.id, size: row.size })]);
    const others = await db.findBy(MediaRow, { channel });
    if (
      others.length >= MOST_FILES ||
      others.reduce((sum, { size }) => sum + size, row.size) > PER_CHANNEL * MEGABYTE
    )
      throw new Refusal(
        'conflict',
        `A channel has at most ${MOST_FILES} uploads, of ${PER_CHANNEL} MB together. Delete one first.`,
      );
    work.write((into) => into.insert(MediaRow, row));
    return { id: row.id };
  },
});

const deleteMedia = command({
  name: 'media_delete',
  title: 'Delete an image or a sound',
  summary: 'Delete an upload that no widget uses. An alert node that names it then fails.',
  input: z.strictObject(which),
  output: Nothing,
  guard: EDITING,
  callers: ['person'],
  async handle({ channel, media: id }, context) {
    const { work, db } = context;
    if (!(await db.existsBy(MediaRow, { channel, id }))) throw notFound('upload in this channel');
    const { items } = await pageOfDisplays(widgets, channel, { limit: MOST_WIDGETS }, context);
    const user = items.find((widget) => mediaIn(settingsOf(widget)).includes(id));
    if (user) throw new Refusal('conflict', `The widget “${user.title}” uses it. Change that first.`);
    await work.change(uploads, channel, () => [MediaDeleted({ media: id })]);
    work.write((from) => from.delete(MediaRow, { id }));
    return {};
  },
});

export const mediaOperations = [listMedia, getMedia, upload, deleteMedia];
