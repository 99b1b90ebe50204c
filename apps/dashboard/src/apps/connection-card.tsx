import { Avatar, Badge, Button, Card, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Claim } from '@stagedoor/kit/claim';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { Action } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { AskMeFirst } from './ask-me-first';
import { ChannelPicker, ConnectionChannels } from './connection-channels';
import { Disown } from './disown';
import { ENDINGS } from './endings';
import { useAiAccess } from './may-connect';
import { Permissions } from './permissions';
import { Undo } from './undo';
import { Verification } from './verification';

export type Connection = Item<'connection_list'>;

interface Props {
  readonly connection: Connection;
  readonly onDisconnect: (connection: Connection) => void;
  /** Whether to link to the app's own page. */
  readonly linked?: boolean;
}

export function ConnectionCard({ connection, onDisconnect, linked = false }: Props): ReactNode {
  const {
    id,
    appName,
    verifiedAs,
    returnsTo,
    groups,
    highRisk,
    connectedAt,
    lastUsedAt,
    ending,
    distrusted,
  } = connection;
  const locked = useAiAccess() !== 'full';
  const live = ending === null;
  return (
    <Card component="article" aria-label={appName}>
      <Stack>
        <Group justify="space-between">
          <Group wrap="nowrap" gap="sm">
            <Avatar name={appName} radius="md" aria-hidden />
            <div>
              <Group gap="xs">
                <Title order={linked ? 3 : 2} size="h3">
                  <Claim>{appName}</Claim>
                </Title>
                <Verification verifiedAs={verifiedAs} />
                {live && connection.paused && <Badge color="orange">Paused</Badge>}
              </Group>
              <Text size="sm" c="dimmed">
                Returns to {returnsTo}
              </Text>
            </div>
          </Group>
          {live && (
            <Group gap="xs">
              {!locked && (
                <Action
                  operation={connection.paused ? 'connection_resume' : 'connection_pause'}
                  input={{ connection: id }}
                  label={connection.paused ? 'Resume' : 'Pause'}
                />
              )}
              <Button
                color="red"
                variant="light"
                size="xs"
                onClick={() => {
                  onDisconnect(connection);
                }}
              >
                Disconnect{' '}
              </Button>
            </Group>
          )}
        </Group>
        <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="sm">
          <Fact label="Connected">
            <When at={connectedAt} />
          </Fact>
          <Fact label="Last used">{lastUsedAt === null ? 'not yet' : <When at={lastUsedAt} />}</Fact>
          <End connection={connection} />
        </SimpleGrid>
        <Fact label={live ? 'Allowed' : 'Was allowed'}>
          {groups.map(({ title }) => title).join(', ')}{' '}
          {highRisk && (
            <Badge color="red" size="sm">
              High risk
            </Badge>
          )}
        </Fact>
        <Fact label="Channels">
          <ConnectionChannels connection={connection} editable={live && !locked} />
        </Fact>
        {live && !locked && <AskMeFirst connection={connection} />}
        {!(live && locked) && (
          <Group gap="xs">
            {linked && (
              <Button component={Link} href={pages.connection(id)} variant="default" size="xs">
                Activity
              </Button>
            )}
            {live && <DialogButton label="Permissions">{() => <Permissions groups={groups} />}</DialogButton>}
            {live && (
              <DialogButton label="Channels">{() => <ChannelPicker connection={connection} />}</DialogButton>
            )}
            <DialogButton
              label="Undo its changes"
              title={
                <>
                  Undo the changes of <Claim>{appName}</Claim>
                </>
              }
            >
              {() => <Undo connection={id} />}
            </DialogButton>
            {!distrusted && <Disown connection={id} />}
          </Group>
        )}
      </Stack>
    </Card>
  );
}

function End({ connection: { ending, endsAt, expiresAt } }: { connection: Connection }): ReactNode {
  if (ending !== null)
    return (
      <Fact label="Ended">
        <When at={endsAt} />. {ENDINGS[ending]}
      </Fact>
    );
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
