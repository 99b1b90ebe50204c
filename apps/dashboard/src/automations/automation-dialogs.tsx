import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import type { Input } from '../api/client';
import { useCommand } from '../api/hooks';
import { Failure } from '../display/failure';
import { NodeList } from './node-list';

interface Subject {
  readonly which: Input<'automation_get'>;
  readonly name: string;
}

export function KeepAutomation({ which, name }: Subject): ReactNode {
  return (
    <Confirmed
      operation="automation_keep"
      which={which}
      label="Keep as mine"
      done={`“${name}” is now yours.`}
    >
      <Text size="sm">
        “{name}” will run on your own role, and go on when the apps that worked on it are disconnected.
      </Text>
      <NodeList which={which} />
    </Confirmed>
  );
}

export function DeleteAutomation({ which, name }: Subject): ReactNode {
  return (
    <Confirmed
      operation="automation_delete"
      which={which}
      label="Delete"
      done={`“${name}” was deleted.`}
      color="red"
    >
      <Text size="sm">“{name}” will stop, and its runs will be deleted with it. This cannot be undone.</Text>
    </Confirmed>
  );
}

interface ConfirmedProps extends Pick<Subject, 'which'> {
  readonly operation: 'automation_keep' | 'automation_delete';
  readonly label: string;
  readonly done: string;
  readonly color?: string;
  readonly children: ReactNode;
}

function Confirmed({ operation, which, label, done, color, children }: ConfirmedProps): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const command = useCommand(operation);
  // Success takes this dialog off the page, and with it any callback given to `mutate`.
  const confirm = (): void => {
    command.mutateAsync(which).then(
      () => notifications.show({ message: done }),
      () => undefined,
    );
  };
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={`${label}?`}>
        <Stack>
          {children}
          <Failure error={command.error} />
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
            <Button color={color} loading={command.isPending} onClick={confirm}>
              {label}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
