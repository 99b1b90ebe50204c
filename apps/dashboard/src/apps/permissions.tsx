import { Alert, Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Connection } from './connection-card';

export function Permissions({ groups }: Pick<Connection, 'groups'>): ReactNode {
  return (
    <Stack gap="sm">
      {groups.map(({ name, title, summary, kind }) => (
        <div key={name}>
          <Group gap="xs">
            <Text size="sm" fw={600}>
              {title}
            </Text>
            {kind === 'high_risk' && <Badge color="red">High risk</Badge>}
          </Group>
          <Text size="sm" c="dimmed">
            {summary}
          </Text>
        </div>
      ))}
      <Alert color="gray" role="note">
        These cannot be changed. For other rights, disconnect the app and connect it again.
      </Alert>
    </Stack>
  );
}
