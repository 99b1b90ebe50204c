import { Alert } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { hasCode } from '../api/client';

export function Failure({ error, children }: { error: Error | null; children?: ReactNode }): ReactNode {
  return (
    error &&
    !hasCode(error, 'cancelled') && (
      <Alert color="red" icon={<IconAlertCircle aria-hidden />}>
        {error.message} {children}
      </Alert>
    )
  );
}

/** For a control that has no room for its own error. */
export function announceFailure(error: unknown): void {
  if (!(error instanceof Error) || hasCode(error, 'cancelled')) return;
  notifications.show({ color: 'red', title: 'That did not work', message: error.message });
}
