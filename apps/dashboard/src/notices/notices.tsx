'use client';

import { Badge, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { PageHeading } from '@stagedoor/kit/headings';
import { When } from '@stagedoor/kit/time';
import { IconLock } from '@tabler/icons-react';
import Link from 'next/link';
import { useEffect, useState, type ReactNode } from 'react';
import { call, type Item } from '../api/client';
import { useList, useRead } from '../api/hooks';
import { Disown } from '../apps/disown';
import { LeftoverList } from '../apps/leftover-list';
import { Action, Toggle } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { announceFailure } from '../display/failure';
import { Listed, Loaded } from '../display/loaded';

type Notice = Item<'notice_list'>;

export function Notices(): ReactNode {
  const empty = (
    <Empty title="No notices">
      You will be told here when an app is connected, is cut off, or is about to stop.
    </Empty>
  );
  return (
    <Stack gap="xl">
      <Group justify="space-between">
        <PageHeading title="Notices" />
        <DialogButton label="Choose notices">{() => <Muting />}</DialogButton>
      </Group>
      <Stack gap="sm">
        <Listed list={useList('notice_list', { limit: 20 }, { live: true })} empty={empty}>
          {(notices) => notices.map((notice) => <NoticeCard key={notice.id} notice={notice} />)}
        </Listed>
      </Stack>
    </Stack>
  );
}

function NoticeCard({
  notice: { id, kind, locked, title, text, page, connections, at, read },
}: {
  notice: Notice;
}): ReactNode {
  // It stays marked as new for as long as it is on screen.
  const [isNew] = useState(!read);
  useEffect(() => {
    if (isNew) call('notice_mark_read', { notices: [id] }).catch(announceFailure);
  }, [id, isNew]);
  return (
    <Card component="article" aria-label={title}>
      <Stack gap="xs">
        <Group gap="xs">
          <Title order={2} size="h3">
            {title}
          </Title>
          {isNew && <Badge>New</Badge>}
          {locked && (
            <Badge color="red" leftSection={<IconLock size={12} aria-hidden />}>
              Security
            </Badge>
          )}
        </Group>
        <Text size="sm">{text}</Text>
        {kind !== 'connection_made' &&
          connections.map((connection) => <Offers key={connection} connection={connection} />)}
        <Group gap="xs">
          <Text size="xs" c="dimmed" flex={1}>
            <When at={at} />
          </Text>
          {kind === 'connection_made' &&
            connections.map((connection) => <Disown key={connection} connection={connection} />)}
          <Button component={Link} href={page} variant="default" size="xs">
            Open
          </Button>
          {!locked && <Action operation="notice_delete" input={{ notice: id }} label="Delete" />}
        </Group>
      </Stack>
    </Card>
  );
}

function Offers({ connection }: { connection: string }): ReactNode {
  const { data } = useRead('connection_get', { connection });
  return data && <LeftoverList connection={data} quiet />;
}

function Muting(): ReactNode {
  return (
    <Stack>
      <Loaded query={useRead('notice_kinds', {})}>
        {({ kinds }) =>
          kinds.map(({ kind, title, locked, muted }) => (
            <Toggle
              key={kind}
              operation="notice_mute"
              on={!muted}
              input={(on) => ({ kind, muted: !on })}
              label={title}
              description={locked && 'Always on'}
              disabled={locked}
            />
          ))
        }
      </Loaded>
    </Stack>
  );
}
