import type { Metadata } from 'next';

export { SourcePage as default } from '../../../../sources/source-page';

export const metadata: Metadata = { title: 'Source' };
