import type { Metadata } from 'next';

export { RecordPage as default } from '../../../record/record-page';

export const metadata: Metadata = { title: 'Record' };
