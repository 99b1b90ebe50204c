import type { Metadata } from 'next';

export { Channel as default } from '../../../channels/channel';

export const metadata: Metadata = { title: 'Channel' };
