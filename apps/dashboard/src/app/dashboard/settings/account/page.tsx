import type { Metadata } from 'next';

export { AccountSettings as default } from '../../../../account/account-settings';

export const metadata: Metadata = { title: 'Account' };
