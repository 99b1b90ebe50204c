import type { Metadata } from 'next';

export { Verify as default } from '../../session/verify';

export const metadata: Metadata = { title: 'Verify your address' };
