import type { Item } from '../api/client';

export type Platform = Item<'chat_read'>['platform'];

export const PLATFORM_TITLES: Record<Platform, string> = {
  twitch: 'Twitch',
  irc: 'IRC',
  practice: 'Practice',
};

export const PRIVATE_ADDRESSES =
  'Stagedoor’s server must be able to reach it. A private address takes an admin.';
