import { AppShell, Burger, Container, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Waiting } from '../approvals/approvals';
import { Bell } from '../notices/bell';
import { AccountMenu } from './account-menu';
import { Brand } from './brand';
import { Navigation } from './navigation';
import { PauseButton } from './pause-button';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [opened, { toggle, close }] = useDisclosure();
  const isEditor = /\/(automation|overlay)$/.test(usePathname());
  return (
    <AppShell
      header={{ height: 60 }}
      navbar={{ width: 250, breakpoint: 'sm', collapsed: { mobile: !opened } }}
    >
      <AppShell.Header>
        <Group h="100%" px="md" justify="space-between" wrap="nowrap">
          <Group wrap="nowrap">
            <Burger opened={opened} onClick={toggle} hiddenFrom="sm" size="sm" aria-label="Navigation" />
            <Brand crowded />
          </Group>
          <Group gap="xs" wrap="nowrap">
            <Waiting />
            <PauseButton />
            <Bell />
            <AccountMenu />
          </Group>
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="sm" style={{ overflowY: 'auto' }}>
        <Navigation onNavigate={close} />
      </AppShell.Navbar>
      <AppShell.Main>
        <Container size={isEditor ? 1500 : 1020} py="xl">
          {children}
        </Container>
      </AppShell.Main>
    </AppShell>
  );
}
