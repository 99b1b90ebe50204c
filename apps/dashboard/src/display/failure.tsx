import { Alert } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Failure({ error, children }: { error: Error | null; children?: ReactNode }): ReactNode {
  return (
    error && (
      <Alert color="red" icon={<IconAlertCircle aria-hidden />}>
        {error.message} {children}
      </Alert>
    )
  );
}

/** For a control that has no room for its own error. */
export function announceFailure({ message }: Error): void {
  notifications.show({ color: 'red', title: 'That did not work', message });
}
