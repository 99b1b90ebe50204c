import type { Metadata } from 'next';

export { Join as default } from '../../session/join';

export const metadata: Metadata = { title: 'Join' };
