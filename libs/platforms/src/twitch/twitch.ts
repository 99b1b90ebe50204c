import type { ChatPlatform } from '../chat-platform';
import { TwitchSession, type TwitchSettings } from './twitch-session';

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
  open: (settings, surroundings) => new TwitchSession(settings, surroundings),
};
