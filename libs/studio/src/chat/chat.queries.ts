import { query, type CallContext } from '@stagedoor/gate';
import {
  ChannelRef,
  fold,
  Id,
  LEVELS,
  listOf,
  paging,
  Time,
  toPage,
  untrusted,
  UNTRUSTED_NOTE,
  type Page,
  type Paging,
} from '@stagedoor/kernel';
import { z } from 'zod';
import { PlatformName } from '../link/platforms';
import { MessageRow } from './chat-log';
import { ViewerName } from './viewers';

const Message = z.object({
  id: z.string(),
  platform: PlatformName,
  at: Time,
  level: z.enum(LEVELS),
  ours: z.boolean().describe('Whether Stagedoor sent it.'),
  deleted: z.boolean(),
  untrusted: untrusted({
    name: z.string(),
    text: z.string().nullable().describe('Of a deleted message, only with the right chat:delete.'),
  }),
});

const guard = { permission: 'chat:read', feature: 'feature:chat' } as const;
const guardNote = '`chat:delete` to see the text of a deleted message.';

interface Filter extends Paging {
  readonly channel: string;
  readonly platform?: PlatformName;
  readonly since?: string;
  readonly viewer?: string;
  readonly text?: string;
}

async function findMessages(
  filter: Filter,
  { db, holds }: CallContext,
): Promise<Page<z.input<typeof Message>>> {
  const { channel, platform, since, viewer, text, after, limit } = filter;
  const seesDeleted = holds('chat:delete');
  const search = db
    .createQueryBuilder(MessageRow, 'message')
    .where({ channel, ...(platform && { platform }) });
  if (after !== undefined)
    search.andWhere('seq < (SELECT seq FROM chat_messages WHERE id = :after)', { after });
  // One that is no longer kept is older than all that are.
  if (since !== undefined)
    search.andWhere('seq > coalesce((SELECT seq FROM chat_messages WHERE id = :since), 0)', { since });
  if (viewer !== undefined) search.andWhere({ foldedName: fold(viewer) });
  if (text !== undefined && !seesDeleted) search.andWhere({ deleted: false });
  for (const [index, word] of fold(text ?? '')
    .split(' ')
    .filter(Boolean)
    .entries())
    search.andWhere(`strpos(folded_text, :word${index}) > 0`, { [`word${index}`]: word });

  const { items, next } = toPage(
    await search
      .orderBy('seq', 'DESC')
      .limit(limit + 1)
      .getMany(),
    limit,
  );
  return {
    next,
    items: items.map((row: Readonly<MessageRow>) => ({
      ...row,
      at: row.at.toISOString(),
      untrusted: { name: row.name, text: row.deleted && !seesDeleted ? null : row.text },
    })),
  };
}

const readChat = query({
  name: 'chat_read',
  title: 'Read chat',
  summary: `Read a channel’s chat from all its platforms, newest first. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({
    channel: ChannelRef,
    platform: PlatformName.optional(),
    since: Id.optional().describe('The id of a message, to get only those that came after it.'),
    ...paging,
  }),
  output: listOf(Message),
  guard,
  guardNote,
  callers: ['person', 'app'],
  handle: findMessages,
});

const searchChat = query({
  name: 'chat_search',
  title: 'Search chat',
  summary: `Find the messages that hold some words, or are by one viewer, newest first. Case and accents do not matter. ${UNTRUSTED_NOTE}`,
  input: z
    .strictObject({
      channel: ChannelRef,
      text: z.string().trim().min(1).max(200).optional().describe('Words that must all be in the message.'),
      viewer: ViewerName.optional(),
      platform: PlatformName.optional(),
      ...paging,
    })
    .refine(({ text, viewer }) => (text ?? viewer) !== undefined, 'needs a text or a viewer'),
  output: listOf(Message),
  guard,
  guardNote,
  callers: ['person', 'app'],
  handle: findMessages,
});

export const chatQueries = [readChat, searchChat];
