'use client';

import { Anchor, Text } from '@mantine/core';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { hasCode } from '../api/client';
import { useRead } from '../api/hooks';
import { PageHeading } from '../display/headings';
import { Loaded } from '../display/loaded';
import { Lobby } from '../frame/lobby';
import { SignedIn, useSignedIn, useSignOut } from '../session/signed-in';
import { ConsentForm } from './consent-form';

export function Consent(): ReactNode {
  return (
    <SignedIn purpose="An app is asking to connect. Sign in to see what it wants.">
      <Lobby wide>
        <Request />
        <Account />
      </Lobby>
    </SignedIn>
  );
}

function Request(): ReactNode {
  const request = useSearchParams().get('request') ?? '';
  const offer = useRead('consent_get', { request });
  if (hasCode(offer.error, 'not_found', 'invalid_input')) {
    return (
      <PageHeading title="This request is over">
        It has expired or was already answered. Start again from the app.
      </PageHeading>
    );
  }
  return (
    <Loaded query={offer}>
      {(data) => <ConsentForm key={data.channels.length} request={request} offer={data} />}
    </Loaded>
  );
}

function Account(): ReactNode {
  return (
    <Text size="xs" c="dimmed" ta="center">
      Signed in as {useSignedIn().email}.{' '}
      <Anchor component="button" inherit onClick={useSignOut()}>
        Not you?
      </Anchor>
    </Text>
  );
}
