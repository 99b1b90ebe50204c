'use client';

import { Anchor, Stack } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useWholeList } from '../api/hooks';
import { AutomationList } from '../automations/automation-list';
import { Bot } from '../bot/bot';
import { Chat } from '../chat/chat';
import { PageHeading, Section } from '../display/headings';
import { Empty, Loaded } from '../display/loaded';
import { PageTabs } from '../display/page-tabs';
import { Events } from '../events/events';
import { Music } from '../music/music';
import { Platforms } from '../platforms/platforms';
import { SourceList } from '../sources/source-list';
import { ChannelApps } from './channel-apps';
import { ChannelSettings } from './channel-settings';
import { Members } from './members';
import { Roles } from './roles';

export type Seat = Item<'channel_list'>;

export function Channel(): ReactNode {
  const id = useSearchParams().get('id');
  return (
    <Stack gap="lg">
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) => {
          const channel = channels.find((one) => one.id === id);
          return channel ? <ChannelTabs key={id} channel={channel} /> : <NoSuchChannel />;
        }}
      </Loaded>
    </Stack>
  );
}

function ChannelTabs({ channel }: { channel: Seat }): ReactNode {
  const { id, name, role, rights, features } = channel;
  const lacks = (right: Seat['rights'][number], feature: Seat['features'][number]): boolean =>
    !rights.includes(right) || !features.includes(feature);
  const tabs = [
    {
      value: 'chat',
      label: 'Chat',
      content: <Chat channel={channel} />,
      hidden: lacks('chat:read', 'feature:chat'),
    },
    {
      value: 'events',
      label: 'Events',
      content: <Events channel={channel} />,
      hidden: lacks('events:read', 'feature:events'),
    },
    {
      value: 'bot',
      label: 'Bot',
      content: <Bot channel={channel} />,
      hidden: lacks('bot:read', 'feature:bot'),
    },
    {
      value: 'music',
      label: 'Music',
      content: <Music channel={channel} />,
      hidden: lacks('music:read', 'feature:music'),
    },
    {
      value: 'automations',
      label: 'Automations',
      content: (
        <Section title="Automations">
          <AutomationList channel={channel} />
        </Section>
      ),
      hidden: lacks('automations:read', 'feature:automations'),
    },
    {
      value: 'platforms',
      label: 'Platforms',
      content: <Platforms channel={channel} />,
      hidden: lacks('connections:read', 'feature:connections'),
    },
    {
      value: 'sources',
      label: 'Sources',
      content: <SourceList channel={channel} />,
      hidden: !features.includes('feature:sources'),
    },
    { value: 'members', label: 'Members', content: <Members channel={channel} /> },
    { value: 'roles', label: 'Roles', content: <Roles channel={channel} /> },
    {
      value: 'apps',
      label: 'Apps',
      content: <ChannelApps channel={channel} />,
      hidden: !rights.includes('apps:manage'),
    },
    { value: 'settings', label: 'Settings', content: <ChannelSettings channel={channel} /> },
  ];
  return (
    <>
      <PageHeading above={`Channel · ${role}`} title={name} />
      <PageTabs tabs={tabs} pageOf={(tab) => pages.channel(id, tab)} />
    </>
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
