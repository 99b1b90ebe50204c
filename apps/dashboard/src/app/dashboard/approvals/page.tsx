import type { Metadata } from 'next';

export { Approvals as default } from '../../../approvals/approvals';

export const metadata: Metadata = { title: 'Approvals' };
