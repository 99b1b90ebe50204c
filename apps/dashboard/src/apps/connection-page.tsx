'use client';

import { Anchor, Card, SegmentedControl, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { ActivityList } from '../activity/activity-list';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { ConnectionCard } from './connection-card';
import { ConnectionHistory } from './connection-history';
import { DisconnectDialog } from './disconnect-dialog';
import { LeftoverList } from './leftover-list';

const FILTERS = [
  { value: 'all', label: 'All' },
  { value: 'app', label: 'Its calls' },
  { value: 'automation', label: 'Its effects' },
] as const;

export function ConnectionPage(): ReactNode {
  const id = useSearchParams().get('id') ?? '';
  const [leaving, { open, close }] = useDisclosure();
  const [by, setBy] = useState<(typeof FILTERS)[number]['value']>('all');
  const back = (
    <Anchor component={Link} href={pages.connectedApps} inherit>
      ‹ AI & MCP
    </Anchor>
  );
  const filter = (
    <SegmentedControl size="xs" aria-label="Show" data={[...FILTERS]} value={by} onChange={setBy} />
  );
  return (
    <Stack gap="xl">
      <PageHeading above={back} title="An app’s activity" />
      <Loaded query={useRead('connection_get', { connection: id }, { live: true })}>
        {(connection) => (
          <>
            <ConnectionCard connection={connection} onDisconnect={open} />
            <Section title={connection.ending === null ? 'What it has made or been given' : 'What it left'}>
              <Card py="xs">
                <LeftoverList connection={connection} />
              </Card>
            </Section>
            <Section title="Activity" action={filter}>
              <ActivityList filter={{ connection: id, by: by === 'all' ? undefined : by, limit: 25 }} />
            </Section>
            <ConnectionHistory connection={id} />
            {leaving && <DisconnectDialog connection={connection} onClose={close} />}
          </>
        )}
      </Loaded>
    </Stack>
  );
}
