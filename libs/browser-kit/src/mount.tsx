import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import '@stagedoor/kit/kit.css';
import { Look } from '@stagedoor/kit/look';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';

export function mount(page: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement('div'))).render(<Look>{page}</Look>);
}
