import { Button, Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCommand } from '../api/hooks';
import { Failure } from '../display/failure';
import { Form } from '../display/form';

export function NewChannel({ onCreated }: { onCreated?: () => void }): ReactNode {
  const create = useCommand('channel_create');
  return (
    <Form
      onSubmit={(field) => {
        create.mutate({ name: field('name') }, { onSuccess: onCreated });
      }}
    >
      <Group align="flex-end" gap="xs">
        <TextInput
          name="name"
          label="Channel name"
          flex="1 1 200px"
          maxLength={100}
          required
          withAsterisk={false}
          data-autofocus
        />
        <Button type="submit" loading={create.isPending}>
          Create channel
        </Button>
      </Group>
      <Failure error={create.error} />
    </Form>
  );
}
