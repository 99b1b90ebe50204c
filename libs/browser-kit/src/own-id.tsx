import { Stack, Text } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import type { ReactNode } from 'react';

export function OwnId({ children }: { children: ReactNode }): ReactNode {
  return (
    <Stack gap={4}>
      <Text size="sm">{children}</Text>
      <Copyable text={chrome.runtime.id} label="this extension’s ID" />
    </Stack>
  );
}
