import type { Metadata } from 'next';

export { Admin as default } from '../../../admin/admin';

export const metadata: Metadata = { title: 'Admin' };
