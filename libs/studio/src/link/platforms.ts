import { Refusal } from '@stagedoor/kernel';
import { irc, twitch, type Ability, type ChatPlatform, type Traits } from '@stagedoor/platforms';
import { z } from 'zod';

export const PLATFORMS = { twitch, irc } satisfies Record<string, Pick<ChatPlatform, 'traits'>>;

export const LinkName = z.enum(Object.keys(PLATFORMS) as (keyof typeof PLATFORMS)[]);
export type LinkName = z.output<typeof LinkName>;

/** Every channel has the practice chat, which is nothing but our own tables. */
export const PlatformName = z.enum([...LinkName.options, 'practice']);
export type PlatformName = z.output<typeof PlatformName>;

const PRACTICE: Traits = {
  title: 'The practice chat',
  supports: ['send', 'reply', 'delete', 'timeout', 'ban'],
  length: { most: 500, unit: 'characters' },
  rates: [],
  threadsReplies: false,
  endsTimeouts: false,
};

export function traitsOf(platform: PlatformName): Traits {
  return platform === 'practice' ? PRACTICE : PLATFORMS[platform].traits;
}

const LACKS: Record<Ability, string> = {
  send: 'takes no messages',
  reply: 'has no replies',
  delete: 'cannot delete a message',
  timeout: 'has no timeouts',
  ban: 'has no bans',
  events: 'has no events',
  status: 'does not report on a stream',
};

export function requireAbility(platform: PlatformName, ability: Ability): void {
  const { title, supports } = traitsOf(platform);
  if (!supports.includes(ability))
    throw new Refusal('unsupported', `${title} ${LACKS[ability]}, so nothing was done.`);
}
