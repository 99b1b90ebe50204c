import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** An empty list, and what to do next. */
export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack
      gap={4}
      align="center"
      ta="center"
      p="xl"
      bd="1px dashed var(--mantine-color-default-border)"
      bdrs="lg"
    >
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={460}>
        {children}
      </Text>
    </Stack>
  );
}
