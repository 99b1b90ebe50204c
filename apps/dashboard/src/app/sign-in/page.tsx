import type { Metadata } from 'next';

export { PlatformReturn as default } from '../../session/platform-return';

export const metadata: Metadata = { title: 'Signing in' };
