import { effect, type CallContext } from '@stagedoor/gate';
import { ChannelRef, ChatText, Id, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { PlatformCalls } from '../link/platform-calls';
import { PlatformName, requireAbility, traitsOf } from '../link/platforms';
import { ChatLog } from './chat-log';
import { clip, lengthOf } from './length';

const guard = { permission: 'chat:send', feature: 'feature:chat' } as const;

const Text = ChatText.describe(
  'One line, not starting with a slash. At most 500 characters, and on IRC 350 bytes.',
);

const Sent = z.object({ platform: PlatformName, id: z.string() });

/** What the bot or an automation says holds viewers' words and nobody could shorten it, so that is cut to fit. All else is refused. */
function fitted(text: string, platform: PlatformName, { work }: CallContext): string {
  const { title, length } = traitsOf(platform);
  if (['bot', 'automation'].includes(work.origin.actor.kind)) return clip(text, length);
  if (lengthOf(text, length) <= length.most) return text;
  throw new Refusal(
    'invalid_input',
    `text: ${title} takes ${length.most} ${length.unit}, and this comes to ${lengthOf(text, length)}. Nothing was sent.`,
  );
}

const sendMessage = effect({
  name: 'chat_send',
  title: 'Send a chat message',
  summary:
    'Post a message as the channel, by default on every connected platform or, while there is none, in the practice chat. It never sets off a command or an automation.',
  input: z.strictObject({ channel: ChannelRef, text: Text, platform: PlatformName.optional() }),
  output: z.object({ sent: z.array(Sent) }),
  guard,
  callers: ['person', 'app', 'automation'],
  inTests: () => true,
  undo: 'never',
  async handle({ channel, text, platform: only }, context) {
    const calls = context.use(PlatformCalls);
    const platforms = only
      ? [only]
      : (await calls.platformsOf(channel)).filter((one) => traitsOf(one).supports.includes('send'));
    const messages = platforms.map((platform) => {
      requireAbility(platform, 'send');
      return { platform, text: fitted(context.test ? `[Test] ${text}` : text, platform, context) };
    });
    const attempts = await Promise.allSettled(
      messages.map(async ({ platform, text }) => ({
        platform,
        ...(await calls.act({ channel, platform }, 'send', { text })),
      })),
    );
    const sent = attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? attempt.value : []));
    const failures = attempts.flatMap((attempt): unknown[] =>
      attempt.status === 'rejected' ? [attempt.reason] : [],
    );
    if (failures.length > 0) throw summed(failures, sent);
    return { sent };
  },
});

/** So that nobody sends it again to where it did arrive. */
function summed(failures: unknown[], sent: z.output<typeof Sent>[]): unknown {
  const refusals = failures.filter((failure) => failure instanceof Refusal);
  const worst = refusals.find(({ code }) => code === 'outcome_unknown') ?? refusals[0];
  if (!worst || refusals.length < failures.length)
    return failures.find((failure) => !(failure instanceof Refusal));
  const arrived = sent.map(
    ({ platform }) => `It was sent to ${traitsOf(platform).title}, so name the platform if you try again.`,
  );
  return new Refusal(
    worst.code,
    [...refusals.map(({ message }) => message), ...arrived].join(' '),
    worst.remedy,
  );
}

const reply = effect({
  name: 'chat_reply',
  title: 'Reply to a chat message',
  summary:
    'Answer one message, on its platform. Where there are no threads, as on IRC, the reply starts with the viewer’s name.',
  input: z.strictObject({ channel: ChannelRef, message: Id.describe('The id of the message.'), text: Text }),
  output: Sent,
  guard,
  callers: ['person', 'app'],
  undo: 'never',
  async handle({ channel, message, text }, context) {
    const { platform, platformId, name } = await context.use(ChatLog).find(channel, message);
    requireAbility(platform, 'reply');
    const answer = traitsOf(platform).threadsReplies
      ? { text, replyTo: platformId }
      : { text: `${name.replace(/^\/+/, '')}: ${text}` };
    const input = { ...answer, text: fitted(answer.text, platform, context) };
    return { platform, ...(await context.use(PlatformCalls).act({ channel, platform }, 'send', input)) };
  },
});

export const sendingOperations = [sendMessage, reply];
