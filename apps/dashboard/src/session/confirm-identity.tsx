import { Button, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCommand } from '../api/hooks';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { PasswordField } from './sign-in';

interface Props {
  readonly reason: string;
  readonly onConfirmed: () => void;
  readonly onCancel: () => void;
}

export function ConfirmIdentity({ reason, onConfirmed, onCancel }: Props): ReactNode {
  const confirm = useCommand('identity_confirm');
  return (
    <Modal opened onClose={onCancel} title="Confirm that it is you">
      <Form
        onSubmit={(field) => {
          confirm.mutate({ password: field('password') }, { onSuccess: onConfirmed });
        }}
      >
        <Text size="sm">{reason}</Text>
        <PasswordField />
        <Failure error={confirm.error} />
        <Button type="submit" loading={confirm.isPending}>
          Confirm
        </Button>
      </Form>
    </Modal>
  );
}
