import { Group, Stack, Text, Title } from '@mantine/core';
import { useId, type ReactNode } from 'react';

export function PageHeading({
  above,
  title,
  children,
}: {
  above?: ReactNode;
  title: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <Stack gap={4}>
      {above && (
        <Text size="sm" c="dimmed">
          {above}
        </Text>
      )}
      <Title order={1}>{title}</Title>
      {children && <Text c="dimmed">{children}</Text>}
    </Stack>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap="sm">
      {/* As tall as a button, so that headings stand alike with one and without. */}
      <Group justify="space-between" mih={30}>
        <Title order={2} id={id}>
          {title}
        </Title>
        {action}
      </Group>
      {children}
    </Stack>
  );
}
