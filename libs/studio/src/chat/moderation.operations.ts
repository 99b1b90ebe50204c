import { effect } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, Nothing, Refusal, Time, untrusted, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { z } from 'zod';
import { PlatformCalls } from '../link/platform-calls';
import { PlatformName, requireAbility } from '../link/platforms';
import { byOffset, pageOf, windowOf } from '../offsets';
import { Bans } from './bans';
import { ChatLog } from './chat-log';
import { Penalties } from './penalties';
import { findViewer, TimeoutSeconds, whichViewer } from './viewers';

const feature = 'feature:chat';

const Reason = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine((reason) => !/\p{Cc}/u.test(reason), 'must be one line without control characters')
  .optional();

const Done = z.object({ platform: PlatformName.describe('Where it was done.') });

const deleteMessage = effect({
  name: 'chat_delete',
  title: 'Delete a chat message',
  summary:
    'Delete one message on its platform. IRC cannot, and Twitch not after six hours or for a moderator’s.',
  input: z.strictObject({ channel: ChannelRef, message: Id.describe('The id of the message.') }),
  output: Nothing,
  guard: { permission: 'chat:delete', feature },
  callers: ['person', 'app', 'automation'],
  destructive: true,
  undo: 'never',
  async handle({ channel, message }, { use }) {
    const row = await use(ChatLog).find(channel, message);
    requireAbility(row.platform, 'delete');
    await use(PlatformCalls).act(row, 'delete', { id: row.platformId });
    await use(ChatLog).markDeleted(row, { message: row.platformId });
    return {};
  },
});

const timeOut = effect({
  name: 'chat_timeout',
  title: 'Time a viewer out',
  summary: 'Keep a viewer from writing for up to two weeks. Name them by one of their messages, or by name.',
  input: z.strictObject({ ...whichViewer, seconds: TimeoutSeconds, reason: Reason }),
  output: Done,
  guard: { permission: 'chat:timeout', feature },
  callers: ['person', 'app', 'automation'],
  destructive: true,
  undo: 'lifted',
  async handle({ seconds, reason, ...named }, context) {
    const target = await findViewer(named, context);
    requireAbility(target.platform, 'timeout');
    await context.use(Bans).timeOut(target, seconds, reason);
    await context.use(Penalties).note(target, context.work.origin.connection, seconds);
    await context.use(ChatLog).takeOffStream(target);
    return target;
  },
});

const ban = effect({
  name: 'chat_ban',
  title: 'Ban a viewer',
  summary: 'Ban a viewer until someone unbans them. Name them by one of their messages, or by name.',
  input: z.strictObject({ ...whichViewer, reason: Reason }),
  output: Done,
  guard: { permission: 'chat:ban', feature },
  callers: ['person', 'app', 'automation'],
  destructive: true,
  undo: 'lifted',
  async handle({ reason, ...named }, context) {
    const target = await findViewer(named, context);
    requireAbility(target.platform, 'ban');
    await context.use(Bans).ban(target, reason);
    await context.use(Penalties).note(target, context.work.origin.connection);
    await context.use(ChatLog).takeOffStream(target);
    return target;
  },
});

const unban = effect({
  name: 'chat_unban',
  title: 'Unban a viewer',
  summary: 'End a viewer’s ban or timeout. Name them by one of their messages, or by name.',
  input: z.strictObject(whichViewer),
  output: Done,
  guard: { permission: 'chat:ban', feature },
  callers: ['person', 'app'],
  undo: 'never',
  async handle(named, context) {
    const target = await findViewer(named, context);
    requireAbility(target.platform, 'ban');
    await context
      .use(Bans)
      .unban(target)
      .catch(async (error: unknown) => {
        if (error instanceof Refusal && error.code === 'not_found')
          await context.use(Penalties).forget(target);
        throw error;
      });
    await context.use(Penalties).forget(target);
    return target;
  },
});

const listBans = effect({
  name: 'chat_ban_list',
  title: 'List bans',
  summary: `List who is banned or timed out on one platform. On IRC, the bans that are on one nick. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, platform: PlatformName, ...byOffset }),
  output: listOf(
    z.object({
      until: Time.nullable().describe('The end of a timeout.'),
      untrusted: untrusted({ name: z.string() }),
    }),
  ),
  guard: { permission: 'chat:ban', feature },
  callers: ['person', 'app'],
  readOnly: true,
  async handle({ channel, platform, ...paged }, { use }) {
    const bans = (await use(Bans).list({ channel, platform })).slice(windowOf(paged).skip);
    return pageOf(
      bans.map(({ viewer: { name }, until }) => ({ until, untrusted: { name } })),
      paged,
    );
  },
});

export const moderationOperations = [deleteMessage, timeOut, ban, unban, listBans];
