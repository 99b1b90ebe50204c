import { effect } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { ChannelRef, fold, LEVELS, now, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Bans } from './bans';
import { ChatIntake } from './chat-intake';
import { ViewerName } from './viewers';

const Level = z.enum(LEVELS).exclude(['broadcaster']);

export const sayAsViewer = effect({
  name: 'practice_say',
  title: 'Write in the practice chat',
  summary: 'Write in the practice chat as a made-up viewer. The bot reacts there as it would on a platform.',
  input: z.strictObject({
    channel: ChannelRef,
    viewer: ViewerName,
    level: Level.default('viewer'),
    text: z.string().trim().min(1, 'must not be empty').max(500),
  }),
  output: z.object({ id: z.string() }),
  guard: { permission: 'chat:send', feature: 'feature:chat' },
  guardNote: '`chat:ban` to write as a moderator.',
  alsoNeeds: ({ level }) =>
    level === 'moderator' ? [{ right: 'chat:ban', neededBy: 'Writing as a moderator' }] : [],
  callers: ['person'],
  async handle({ channel, viewer: name, level, text }, { use }) {
    const [room, viewer] = [{ channel, platform: 'practice' } as const, { id: fold(name), name }];
    const ban = await use(Bans).find({ ...room, viewer });
    if (ban && (ban.until === null || ban.until > now()))
      throw new Refusal(
        'conflict',
        `That viewer is ${ban.until ? 'timed out' : 'banned'} in the practice chat.`,
      );
    return { id: await use(ChatIntake).take(room, { id: newId(), viewer, level, text }) };
  },
});
