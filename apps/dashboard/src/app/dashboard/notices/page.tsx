import type { Metadata } from 'next';

export { Notices as default } from '../../../notices/notices';

export const metadata: Metadata = { title: 'Notices' };
