import type { Metadata } from 'next';

export { SourceReturn as default } from '../../sources/source-return';

export const metadata: Metadata = { title: 'Signing in' };
