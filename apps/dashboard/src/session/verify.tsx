'use client';

import { Button, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { OperationForm } from '../display/operation-form';
import { Lobby } from '../frame/lobby';
import { SignedIn } from './signed-in';
import { SignedInAs } from './signed-in-as';

export function Verify(): ReactNode {
  const token = useSearchParams().get('token') ?? '';
  const done = ({ email }: { email: string }): ReactNode => (
    <>
      <Text role="status">{email} is now your verified address.</Text>
      <Button component={Link} href={pages.home}>
        Go to the dashboard
      </Button>
    </>
  );
  return (
    <SignedIn purpose="Sign in as you did before, to verify your address.">
      <Lobby>
        <OperationForm operation="email_verify" input={() => ({ token })} submit="Verify" result={done}>
          <PageHeading title="Verify your address" />
        </OperationForm>
        <SignedInAs />
      </Lobby>
    </SignedIn>
  );
}
