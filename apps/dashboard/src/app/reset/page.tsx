import type { Metadata } from 'next';

export { Reset as default } from '../../session/reset';

export const metadata: Metadata = { title: 'Reset your password' };
