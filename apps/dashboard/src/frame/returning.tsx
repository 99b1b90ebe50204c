import { Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Failure } from '../display/failure';
import { Lobby } from './lobby';

/** What shows while the answer of another site's sign-in is being taken in. */
export function Returning({ error, back = pages.home }: { error: Error | null; back?: string }): ReactNode {
  return (
    <Lobby>
      <PageHeading title={error ? 'That did not work' : 'One moment…'} />
      <Failure error={error} />
      {error && (
        <Button component={Link} href={back}>
          Go back
        </Button>
      )}
    </Lobby>
  );
}
