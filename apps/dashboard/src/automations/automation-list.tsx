import { Anchor } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import { Empty, Listed } from '../display/loaded';
import { AutomationCard } from './automation-card';

export function AutomationList({ channel }: { channel: Item<'channel_list'> }): ReactNode {
  const empty = (
    <Empty title="No automations yet">
      <Anchor component={Link} href={pages.connectedApps} inherit>
        Connect an assistant
      </Anchor>{' '}
      and ask it for one, such as “call my webhook every minute”.
    </Empty>
  );
  return (
    <Listed list={useList('automation_list', { channel: channel.id }, { live: true })} empty={empty}>
      {(automations) =>
        automations.map((one) => <AutomationCard key={one.id} channel={channel} automation={one} />)
      }
    </Listed>
  );
}
