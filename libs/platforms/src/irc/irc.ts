import type { ChatPlatform } from '../chat-platform';
import type { IrcSettings } from './irc-session';

export const irc: ChatPlatform<IrcSettings> = {
  traits: {
    title: 'IRC',
    supports: ['send', 'reply', 'timeout', 'ban'],
    // A line has 512 bytes, of which the server takes some for our address and the room's name (RFC 2812 §2.3).
    length: { most: 350, unit: 'bytes' },
    rates: [{ count: 5, seconds: 5 }],
    threadsReplies: false,
    endsTimeouts: false,
  },
  async open(settings, surroundings) {
    const { IrcSession } = await import('./irc-session');
    return new IrcSession(settings, surroundings);
  },
};
