import { later, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { ON_STREAM_FOR } from '../../chat/chat-log';
import { PlatformCalls } from '../../link/platform-calls';
import { look, widgetType, type WidgetData } from './widget-type';

/** Time for a filter to act before anyone sees the message. */
const HELD_BACK = SECOND;

export const chatBox = widgetType({
  title: 'Chat box',
  settings: z
    .strictObject({
      type: z.literal('chat'),
      lines: z.int().min(1).max(50).default(10),
      showCommands: z.boolean().default(false).describe('Whether messages that start with “!” show.'),
      ...look(26, 'left'),
    })
    .describe(
      'The latest chat of the connected platforms or, while there is none, the practice chat. Needs chat:read.',
    ),
  box: { x: 40, y: 480, width: 480, height: 560 },
  right: 'chat:read',
  async show({ lines, showCommands }, { db, use, channel, at }) {
    // What a test posts must not show on stream, whatever the test asked for.
    const messages = await db.query<NonNullable<WidgetData['messages']>>(
      `SELECT id, name, level, text FROM (SELECT * FROM chat_messages WHERE channel = $1 ORDER BY seq DESC LIMIT 1000) AS latest
       WHERE platform = ANY($2) AND at BETWEEN $3 AND $4 AND NOT deleted AND NOT off_stream
         AND NOT (ours AND starts_with(text, '[Test] ')) AND ($5 OR NOT starts_with(text, '!'))
       ORDER BY seq DESC LIMIT $6`,
      [
        channel,
        await use(PlatformCalls).platformsOf(channel),
        later(at, -ON_STREAM_FOR),
        later(at, -HELD_BACK),
        showCommands,
        lines,
      ],
    );
    return { messages: messages.reverse() };
  },
});
