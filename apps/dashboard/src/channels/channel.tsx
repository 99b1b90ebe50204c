'use client';

import { Anchor, Stack } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useWholeList } from '../api/hooks';
import { AutomationList } from '../automations/automation-list';
import { PageHeading, Section } from '../display/headings';
import { Empty, Loaded } from '../display/loaded';

export function Channel(): ReactNode {
  const id = useSearchParams().get('id');
  return (
    <Stack gap="xl">
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) => {
          const channel = channels.find((one) => one.id === id);
          if (!channel) return <NoSuchChannel />;
          return (
            <>
              <PageHeading above={`Channel · ${channel.role}`} title={channel.name} />
              <Section title="Automations">
                <AutomationList channel={channel} />
              </Section>
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}

function NoSuchChannel(): ReactNode {
  return (
    <Empty title="You are not a member of this channel">
      <Anchor component={Link} href={pages.home} inherit>
        See your channels
      </Anchor>
    </Empty>
  );
}
