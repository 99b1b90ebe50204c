import { Avatar, Badge, Button, Card, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { Claim } from '../display/claim';
import { When } from '../display/time';
import { ENDINGS } from './endings';
import { WriteSwitch } from './write-switch';

export type Connection = Item<'connection_list'>;

interface Props {
  readonly connection: Connection;
  readonly onDisconnect: (connection: Connection) => void;
  /** Whether to link to the app's own page. */
  readonly linked?: boolean;
}

export function ConnectionCard({ connection, onDisconnect, linked = false }: Props): ReactNode {
  const { id, appName, returnsTo, groups, channels, connectedAt, lastUsedAt, ending } = connection;
  return (
    <Card component="article" aria-label={appName}>
      <Stack>
        <Group justify="space-between">
          <Group wrap="nowrap" gap="sm">
            <Avatar name={appName} radius="md" aria-hidden />
            <div>
              <Title order={3}>
                <Claim>{appName}</Claim>
              </Title>
              <Text size="sm" c="dimmed">
                Returns to {returnsTo}
              </Text>
            </div>
          </Group>
          <Group gap="xs">
            {linked && (
              <Button component={Link} href={pages.connection(id)} variant="default" size="xs">
                Activity
              </Button>
            )}
            {ending === null && (
              <Button
                color="red"
                variant="light"
                size="xs"
                onClick={() => {
                  onDisconnect(connection);
                }}
              >
                Disconnect
              </Button>
            )}
          </Group>
        </Group>
        <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="sm">
          <Fact label="Connected">
            <When at={connectedAt} />
          </Fact>
          <Fact label="Last used">{lastUsedAt === null ? 'not yet' : <When at={lastUsedAt} />}</Fact>
          <End connection={connection} />
        </SimpleGrid>
        <Fact label={ending === null ? 'May' : 'Was allowed'}>
          {groups.map(({ name, title, summary, kind }) => (
            <Text key={name} size="sm" component="div" mt={2}>
              <b>{title}.</b> {summary}{' '}
              {kind === 'high_risk' && (
                <Badge color="red" size="sm">
                  High risk
                </Badge>
              )}
            </Text>
          ))}
        </Fact>
        <Fact label="Channels">
          {channels.length === 0 && 'None'}
          {channels.map((channel) => (
            <Group key={channel.id} justify="space-between" wrap="nowrap" py={4}>
              <Text size="sm" fw={600}>
                {channel.name}
              </Text>
              {ending === null && <WriteSwitch connection={id} channel={channel} />}
            </Group>
          ))}
        </Fact>
      </Stack>
    </Card>
  );
}

function End({ connection: { ending, endsAt, expiresAt } }: { connection: Connection }): ReactNode {
  if (ending !== null) {
    return (
      <Fact label="Ended">
        <When at={endsAt} />. {ENDINGS[ending]}
      </Fact>
    );
  }
  return (
    <Fact label="Until">
      {new Date(expiresAt).toLocaleDateString('en', { dateStyle: 'medium' })}
      {endsAt < expiresAt && (
        <Text size="xs" c="dimmed">
          Lapses <When at={endsAt} /> if unused
        </Text>
      )}
    </Fact>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <Text size="xs" c="dimmed" fw={500}>
        {label}
      </Text>
      <Text size="sm" component="div">
        {children}
      </Text>
    </div>
  );
}
