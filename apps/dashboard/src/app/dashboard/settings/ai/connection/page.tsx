import type { Metadata } from 'next';

export { ConnectionPage as default } from '../../../../../apps/connection-page';

export const metadata: Metadata = { title: 'Activity' };
