import type { Metadata } from 'next';

export { Home as default } from '../../channels/home';

export const metadata: Metadata = { title: 'Home' };
