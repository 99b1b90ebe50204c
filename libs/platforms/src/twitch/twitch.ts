import type { ChatPlatform } from '../chat-platform';
import type { TwitchSettings } from './twitch-session';

export type { TwitchSettings };

export const twitch: ChatPlatform<TwitchSettings> = {
  traits: {
    title: 'Twitch',
    supports: ['send', 'reply', 'delete', 'timeout', 'ban', 'events', 'status'],
    length: { most: 500, unit: 'characters' },
    // An ordinary account's, with a margin: going over can silence the account for an hour.
    rates: [
      { count: 1, seconds: 1.1 },
      { count: 20, seconds: 31 },
    ],
    threadsReplies: true,
    endsTimeouts: true,
  },
  async open(settings, surroundings) {
    const { TwitchSession } = await import('./twitch-session');
    return new TwitchSession(settings, surroundings);
  },
};
