import { ActionIcon, Indicator } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { IconBell } from '@tabler/icons-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';

export function Bell(): ReactNode {
  const unread = useRead('notice_list', { limit: 1 }, { live: true }).data?.unread ?? 0;
  return (
    <Indicator label={unread} size={16} offset={4} disabled={unread === 0}>
      <ActionIcon
        component={Link}
        href={pages.notices}
        variant="subtle"
        color="gray"
        size="lg"
        aria-label={unread > 0 ? `Notices, ${unread} unread` : 'Notices'}
      >
        <IconBell aria-hidden />
      </ActionIcon>
    </Indicator>
  );
}
