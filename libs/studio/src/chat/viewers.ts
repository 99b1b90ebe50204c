import type { CallContext } from '@stagedoor/gate';
import { ChannelRef, fold, Id, Name, Refusal } from '@stagedoor/kernel';
import type { Viewer } from '@stagedoor/platforms';
import { z } from 'zod';
import { PlatformCalls } from '../link/platform-calls';
import { PlatformName } from '../link/platforms';
import { ChatLog, type Room } from './chat-log';

export const ViewerName = Name.overwrite((name) => name.replace(/^@(?=.)/, '')).describe('A viewer’s name.');

/** Twitch's longest is two weeks. */
export const TimeoutSeconds = z.int().min(1).max(1_209_600);

/** The input that names one viewer. */
export const whichViewer = {
  channel: ChannelRef,
  message: Id.optional().describe('The id of a message by the viewer, which is the surest way to name them.'),
  viewer: ViewerName.optional().describe('Their name, in place of a message.'),
  platform: PlatformName.optional().describe(
    'Where that name is, if it could be on several, or is in the practice chat.',
  ),
};

interface Named {
  readonly channel: string;
  readonly message?: string;
  readonly viewer?: string;
  readonly platform?: PlatformName;
}

type Found = Room & { viewer: Viewer };

/** By a message, or else by a name that has been seen in chat, or else as the platform knows that name. Never by a guess. */
export async function findViewer(
  { channel, message, viewer: name, platform }: Named,
  { db, use }: CallContext,
): Promise<Found> {
  if (message !== undefined && name === undefined) {
    const row = await use(ChatLog).find(channel, message);
    if (row.ours) throw new Refusal('conflict', 'That message is Stagedoor’s own.');
    return { channel, platform: row.platform, viewer: { id: row.viewer, name: row.name } };
  }
  if (message !== undefined || name === undefined)
    throw new Refusal('invalid_input', 'Give either a message or a viewer.');

  const candidates = platform ? [platform] : await use(PlatformCalls).platformsOf(channel);
  const alike = await db.query<(Viewer & { platform: PlatformName })[]>(
    `SELECT DISTINCT platform, viewer AS id, name FROM chat_messages
     WHERE channel = $1 AND folded_name = $2 AND NOT ours AND platform = ANY($3)`,
    [channel, fold(name), candidates],
  );
  const seen = alike.filter((one) => one.name.toLowerCase() === name.toLowerCase());
  const platforms = new Set(seen.length > 0 ? seen.map((one) => one.platform) : candidates);
  const [only = 'practice'] = platforms;
  if (platforms.size > 1)
    throw new Refusal(
      'invalid_input',
      `platform: is required, as that name could be on ${[...platforms].join(' or ')}.`,
    );

  const [known] = seen;
  const room = { channel, platform: only };
  // A name that has changed hands is the platform's to settle.
  if (known && seen.every(({ id }) => id === known.id))
    return { ...room, viewer: { id: known.id, name: known.name } };
  return { ...room, viewer: await use(PlatformCalls).act(room, 'findViewer', { name }) };
}
