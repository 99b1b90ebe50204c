import { Box, Card, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Card py={4}>
      <div className="rows" role="list" aria-label={label}>
        {children}
      </div>
    </Card>
  );
}

/** One line of a list: what it is on the left, and what can be done with it on the right or, on a phone, below. */
export function Row({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <Group role="listitem" justify="space-between" gap="xs">
      <Box flex="1 1 180px">
        <Text size="sm" fw={500} component="div">
          {title}
        </Text>
        {detail && (
          <Text size="xs" c="dimmed" component="div">
            {detail}
          </Text>
        )}
      </Box>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}
