import { Group, Text, ThemeIcon } from '@mantine/core';
import { IconDoor } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <ThemeIcon size={30}>
        <IconDoor size={20} aria-hidden />
      </ThemeIcon>
      <Text fw={700} size="lg">
        Stagedoor
      </Text>
    </Group>
  );
}
