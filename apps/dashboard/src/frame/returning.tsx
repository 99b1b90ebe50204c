import { Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Failure } from '../display/failure';
import { Lobby } from './lobby';

interface Props {
  /** Hands the answer to the server, and resolves with the page to go on to. */
  readonly finish: () => Promise<string>;
  /** Where to go if that fails. */
  readonly back: () => string | undefined;
}

/** Takes in the answer of another site's sign-in. */
export function Returning({ finish, back }: Props): ReactNode {
  const router = useRouter();
  // As a query, so that it is sent once however often the page is drawn.
  const { error } = useQuery({
    queryKey: ['returning'],
    staleTime: 'static',
    retry: false,
    async queryFn() {
      router.replace(await finish());
      return true;
    },
  });
  return (
    <Lobby>
      <PageHeading title={error ? 'That did not work' : 'One moment…'} />
      <Failure error={error} />
      {error && (
        <Button component={Link} href={back() ?? pages.home}>
          Go back
        </Button>
      )}
    </Lobby>
  );
}
