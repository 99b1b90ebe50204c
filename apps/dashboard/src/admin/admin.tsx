'use client';

import { Stack, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { PageTabs } from '../display/page-tabs';
import { useSignedIn } from '../session/signed-in';
import { AdminApps } from './admin-apps';
import { AdminChannels } from './admin-channels';
import { AdminExtensions } from './admin-extensions';
import { AdminHealth } from './admin-health';
import { AdminPeople } from './admin-people';
import { AdminProof } from './admin-proof';
import { AdminProviders } from './admin-providers';
import { AdminTwitch } from './admin-twitch';

const TABS = [
  { value: 'people', label: 'People', content: <AdminPeople /> },
  { value: 'channels', label: 'Channels', content: <AdminChannels /> },
  { value: 'apps', label: 'Apps', content: <AdminApps /> },
  { value: 'extensions', label: 'Extensions', content: <AdminExtensions /> },
  { value: 'health', label: 'Health', content: <AdminHealth /> },
  { value: 'proof', label: 'Proof', content: <AdminProof /> },
  { value: 'providers', label: 'Sign-in providers', content: <AdminProviders /> },
  { value: 'twitch', label: 'Twitch', content: <AdminTwitch /> },
];

export function Admin(): ReactNode {
  return (
    <Stack gap="lg">
      <PageHeading above="Settings › This server" title="Admin" />
      {useSignedIn().admin ? (
        <PageTabs tabs={TABS} pageOf={pages.admin} />
      ) : (
        <Text>Only an admin of this Stagedoor sees this page.</Text>
      )}
    </Stack>
  );
}
