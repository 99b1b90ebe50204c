import { Group, Text, ThemeIcon } from '@mantine/core';
import { IconDoor } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** `crowded` is for a header that has no room for the name on a phone. */
export function Brand({ crowded = false }: { crowded?: boolean }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <ThemeIcon size={30}>
        <IconDoor size={20} aria-hidden />
      </ThemeIcon>
      <Text fw={700} size="lg" visibleFrom={crowded ? 'xs' : undefined}>
        Stagedoor
      </Text>
    </Group>
  );
}
