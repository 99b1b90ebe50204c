'use client';

import { Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Lobby } from '../frame/lobby';

export default function NotFound(): ReactNode {
  return (
    <Lobby>
      <PageHeading title="No such page">The address may be mistyped, or cut short.</PageHeading>
      <Button component={Link} href={pages.home}>
        Go to the dashboard
      </Button>
    </Lobby>
  );
}
