import type { Metadata } from 'next';

export { TwitchReturn as default } from '../../platforms/twitch-return';

export const metadata: Metadata = { title: 'Connecting Twitch' };
