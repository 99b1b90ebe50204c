import { Alert, Card, Group, Stack, Tabs, Text, ThemeIcon } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import { IconWorld } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { assistantsFor, type Assistant } from './assistants';

export function HowToConnect(): ReactNode {
  const address = `${location.origin}/mcp`;
  const assistants = assistantsFor(address);
  return (
    <Card>
      <Text size="sm" fw={600} mb={6}>
        Server address
      </Text>
      <Copyable text={address} label="the server address" />
      <Tabs defaultValue="0" variant="pills" mt="lg" keepMounted={false}>
        <Tabs.List aria-label="Set-up steps">
          {assistants.map(({ name }, index) => (
            <Tabs.Tab key={name} value={String(index)}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {assistants.map((assistant, index) => (
          <Tabs.Panel key={assistant.name} value={String(index)} pt="md">
            <Steps assistant={assistant} />
          </Tabs.Panel>
        ))}
      </Tabs>
    </Card>
  );
}

function Steps({ assistant: { name, hosted, steps } }: { assistant: Assistant }): ReactNode {
  const secure = location.protocol === 'https:';
  return (
    <Stack gap="sm">
      {hosted && (
        <Alert color={secure ? 'gray' : 'orange'} icon={<IconWorld aria-hidden />}>
          {name} connects from its own servers, so it needs a public HTTPS address.
          {!secure &&
            ' This one works only on this computer. Put Stagedoor behind a proxy or tunnel, and set PUBLIC_URL.'}
        </Alert>
      )}
      {steps.map(({ text, code }, index) => (
        <Group key={text} wrap="nowrap" align="flex-start" gap="sm">
          <ThemeIcon variant="light" radius="xl" size={22} fz="xs" fw={600}>
            {index + 1}
          </ThemeIcon>
          <Stack gap={6} flex={1} miw={0}>
            <Text size="sm">{text}</Text>
            {code && <Copyable text={code} label={`step ${index + 1}`} />}
          </Stack>
        </Group>
      ))}
      {!hosted && (
        <Text size="xs" c="dimmed">
          {name} connects from your computer, so it needs no public address.
        </Text>
      )}
    </Stack>
  );
}
