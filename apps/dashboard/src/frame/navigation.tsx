import { NavLink, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import {
  IconBroadcast,
  IconHistory,
  IconHome,
  IconLock,
  IconShield,
  IconSparkles,
  IconUser,
  type Icon,
} from '@tabler/icons-react';
import Link from 'next/link';
import { usePathname, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useWholeList } from '../api/hooks';
import { useAiAccess } from '../apps/may-connect';
import { useSignedIn } from '../session/signed-in';

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const channels = useWholeList('channel_list', {}).data ?? [];
  const { admin } = useSignedIn();
  const ai = useAiAccess();
  const path = usePathname();
  const parameters = useSearchParams();
  const here = parameters.get('channel') ?? parameters.get('id');

  const link = (href: string, label: string, Symbol: Icon, active: boolean): ReactNode => (
    <NavLink
      key={href}
      component={Link}
      href={href}
      label={label}
      leftSection={<Symbol size={18} aria-hidden />}
      active={active}
      aria-current={active ? 'page' : undefined}
      onClick={onNavigate}
      bdrs="md"
      noWrap
    />
  );
  return (
    <div>
      {link(pages.home, 'Home', IconHome, path === pages.home)}
      {link(pages.record(), 'Record', IconHistory, path === pages.record())}
      {channels.length > 0 && <Heading>Channels</Heading>}
      {channels.map(({ id, name }) =>
        link(pages.channel(id), name, IconBroadcast, here === id && path !== pages.record()),
      )}
      <Heading>Settings · You</Heading>
      {link(pages.account, 'Account', IconUser, path === pages.account)}
      {(ai === 'full' || ai === 'locked') &&
        link(
          pages.connectedApps,
          'AI & MCP',
          ai === 'locked' ? IconLock : IconSparkles,
          path.startsWith(pages.connectedApps),
        )}
      {admin && (
        <>
          <Heading>Settings · This server</Heading>
          {link(pages.admin(), 'Admin', IconShield, path === pages.admin())}
        </>
      )}
    </div>
  );
}

function Heading({ children }: { children: string }): ReactNode {
  return (
    <Text size="xs" fw={600} c="dimmed" px="sm" mt="lg" mb={4}>
      {children}
    </Text>
  );
}
