import { Button, Code, CopyButton, Group, Text } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <Code block flex={1} miw={0} fz="sm" py={7} bdrs="md" style={{ whiteSpace: 'pre-wrap' }}>
        {text}
      </Code>
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <Button variant="default" px="sm" aria-label={copied ? 'Copied' : `Copy ${label}`} onClick={copy}>
            {copied ? <IconCheck size={16} aria-hidden /> : <IconCopy size={16} aria-hidden />}
            <Text span inherit ml={6} visibleFrom="xs">
              {copied ? 'Copied' : 'Copy'}
            </Text>
          </Button>
        )}
      </CopyButton>
    </Group>
  );
}
