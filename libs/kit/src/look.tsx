import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { colours, theme } from './theme';

/** Stagedoor's look, in light and dark. */
export function Look({ children }: { children: ReactNode }): ReactNode {
  return (
    <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto">
      <Notifications />
      {children}
    </MantineProvider>
  );
}
