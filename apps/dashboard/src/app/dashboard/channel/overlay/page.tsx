import type { Metadata } from 'next';

export { OverlayPage as default } from '../../../../overlay-editor/overlay-page';

export const metadata: Metadata = { title: 'Overlay' };
