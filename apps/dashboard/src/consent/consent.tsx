'use client';

import { PageHeading } from '@stagedoor/kit/headings';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { hasCode } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { Lobby } from '../frame/lobby';
import { SignedIn } from '../session/signed-in';
import { SignedInAs } from '../session/signed-in-as';
import { ConsentForm } from './consent-form';

export function Consent(): ReactNode {
  return (
    <SignedIn purpose="An app is asking to connect. Sign in to see what it wants.">
      <Lobby wide>
        <Request />
        <SignedInAs />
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
  return <Loaded query={offer}>{(data) => <ConsentForm request={request} offer={data} />}</Loaded>;
}
