import type { Metadata } from 'next';

export { Consent as default } from '../../consent/consent';

export const metadata: Metadata = { title: 'Connect an app' };
