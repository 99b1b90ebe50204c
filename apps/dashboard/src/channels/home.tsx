'use client';

import { Button, Card, Group, Modal, SimpleGrid, Stack, Text, ThemeIcon } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { IconBroadcast, IconPlus } from '@tabler/icons-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ActivityList } from '../activity/activity-list';
import type { Item } from '../api/client';
import { useWholeList } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { useSignedIn } from '../session/signed-in';
import { FirstSteps } from './first-steps';
import { NewChannel } from './new-channel';

export function Home(): ReactNode {
  const { name } = useSignedIn();
  return (
    <Stack gap="xl">
      <PageHeading title={`Hello, ${name}`} />
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) => (
          <>
            <FirstSteps channels={channels} />
            {channels.length > 0 && (
              <>
                <Channels channels={channels} />
                <Section title="Recent activity">
                  <ActivityList filter={{ limit: 10 }} />
                </Section>
              </>
            )}
          </>
        )}
      </Loaded>
    </Stack>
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
