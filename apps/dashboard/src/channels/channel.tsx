'use client';

import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { AutomationList } from '../automations/automation-list';
import { Bot } from '../bot/bot';
import { Chat } from '../chat/chat';
import { PageTabs } from '../display/page-tabs';
import { Events } from '../events/events';
import { Extensions } from '../extensions/extensions';
import { Music } from '../music/music';
import { Overlays } from '../overlays/overlays';
import { Platforms } from '../platforms/platforms';
import { SourceList } from '../sources/source-list';
import { ChannelApps } from './channel-apps';
import { ChannelPage } from './channel-page';
import { ChannelSettings } from './channel-settings';
import { Members } from './members';
import { Roles } from './roles';

export type Seat = Item<'channel_list'>;

export function Channel(): ReactNode {
  return (
    <ChannelPage parameter="id">
      {(channel) => <ChannelTabs key={channel.id} channel={channel} />}
    </ChannelPage>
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
      content: <AutomationList channel={channel} />,
      hidden: lacks('automations:read', 'feature:automations'),
    },
    {
      value: 'overlays',
      label: 'Overlays',
      content: <Overlays channel={channel} />,
      hidden: lacks('overlays:read', 'feature:overlays') && lacks('widgets:read', 'feature:widgets'),
    },
    {
      value: 'extensions',
      label: 'Extensions',
      content: <Extensions channel={channel} />,
      hidden: lacks('extensions:read', 'feature:extensions'),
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
