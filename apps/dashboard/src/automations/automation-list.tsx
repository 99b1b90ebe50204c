import { Anchor, Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';
import { AutomationCard } from './automation-card';
import { Remotes } from './remotes';

export function AutomationList({ channel }: { channel: Item<'channel_list'> }): ReactNode {
  const empty = (
    <Empty title="No automations yet">
      Build one here, or{' '}
      <Anchor component={Link} href={pages.connectedApps} inherit underline="always">
        connect an assistant
      </Anchor>{' '}
      and ask it for one, such as “when someone raids, thank them and show an alert”.
    </Empty>
  );
  const add = channel.rights.includes('automations:create') && (
    <Button component={Link} href={pages.automation(channel.id)} variant="default" size="xs">
      New automation
    </Button>
  );
  return (
    <>
      <Section title="Automations" action={add}>
        <Listed list={useList('automation_list', { channel: channel.id }, { live: true })} empty={empty}>
          {(automations) =>
            automations.map((one) => <AutomationCard key={one.id} channel={channel} automation={one} />)
          }
        </Listed>
      </Section>
      <Remotes channel={channel} />
    </>
  );
}
