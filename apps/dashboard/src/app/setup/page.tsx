import type { Metadata } from 'next';

export { Setup as default } from '../../session/setup';

export const metadata: Metadata = { title: 'Welcome' };
