import { Alert, Button, Group, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A handler for a control that has no room for its own error. */
export function attempt<Args extends unknown[]>(
  act: (...args: Args) => Promise<unknown>,
): (...args: Args) => void {
  return (...args) => {
    act(...args).catch((error: unknown) => {
      notifications.show({ color: 'red', title: 'That did not work', message: messageOf(error) });
    });
  };
}

interface FormProps {
  readonly submit: string;
  readonly onSubmit: () => Promise<unknown>;
  /** Beside the button. */
  readonly also?: ReactNode;
  readonly children: ReactNode;
}

/** Shows why it failed, and keeps what was typed. */
export function Form({ submit, onSubmit, also, children }: FormProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  const [busy, setBusy] = useState(false);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setFailure(undefined);
        setBusy(true);
        onSubmit()
          .catch((error: unknown) => {
            setFailure(messageOf(error));
          })
          .finally(() => {
            setBusy(false);
          });
      }}
    >
      <Stack gap="sm">
        {children}
        {failure !== undefined && <Alert color="red">{failure}</Alert>}
        <Group gap="xs">
          <Button type="submit" loading={busy}>
            {submit}
          </Button>
          {also}
        </Group>
      </Stack>
    </form>
  );
}
