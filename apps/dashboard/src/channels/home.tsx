'use client';

import { Button, Card, Group, Modal, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { IconBroadcast, IconPlus } from '@tabler/icons-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ActivityList } from '../activity/activity-list';
import type { Item } from '../api/client';
import { useRead, useWholeList } from '../api/hooks';
import { useAiAccess } from '../apps/may-connect';
import { Loaded } from '../display/loaded';
import { useSignedIn } from '../session/signed-in';
import { NewChannel } from './new-channel';

export function Home(): ReactNode {
  const { name } = useSignedIn();
  return (
    <Stack gap="xl">
      <PageHeading title={`Hello, ${name}`} />
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) =>
          channels.length === 0 ? (
            <FirstChannel />
          ) : (
            <>
              <FirstAssistant />
              <Channels channels={channels} />
              <Section title="Recent activity">
                <ActivityList filter={{ limit: 10 }} />
              </Section>
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}

function FirstChannel(): ReactNode {
  return (
    <Card>
      <Title order={2}>Create your first channel</Title>
      <Text c="dimmed" size="sm" mt={4} mb="md">
        A channel is a workspace: your stream, or your team’s tools. You choose which channels each assistant
        may reach.
      </Text>
      <NewChannel />
    </Card>
  );
}

function FirstAssistant(): ReactNode {
  const access = useAiAccess();
  if (useRead('connection_list', { limit: 1 }).data?.items.length !== 0 || access !== 'full') return null;
  return (
    <Card>
      <Group justify="space-between">
        <div>
          <Title order={2}>No assistant is connected</Title>
          <Text c="dimmed" size="sm" mt={4}>
            It takes one address and your consent. There is no key to paste.
          </Text>
        </div>
        <Button component={Link} href={pages.connectedApps}>
          Connect an assistant
        </Button>
      </Group>
    </Card>
  );
}

function Channels({ channels }: { channels: Item<'channel_list'>[] }): ReactNode {
  const [adding, { open, close }] = useDisclosure();
  const add = (
    <Button variant="default" size="xs" leftSection={<IconPlus size={14} aria-hidden />} onClick={open}>
      New channel
    </Button>
  );
  return (
    <Section title="Your channels" action={add}>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {channels.map(({ id, name, role }) => (
          <Card key={id} component={Link} href={pages.channel(id)} p="md">
            <Group wrap="nowrap">
              <ThemeIcon variant="light" size={40}>
                <IconBroadcast size={22} aria-hidden />
              </ThemeIcon>
              <div>
                <Text fw={600}>{name}</Text>
                <Text size="sm" c="dimmed">
                  {role}
                </Text>
              </div>
            </Group>
          </Card>
        ))}
      </SimpleGrid>
      <Modal opened={adding} onClose={close} title="New channel">
        <NewChannel onCreated={close} />
      </Modal>
    </Section>
  );
}
