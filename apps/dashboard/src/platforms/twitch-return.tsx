'use client';

import { pages } from '@stagedoor/kernel/pages';
import { useQuery } from '@tanstack/react-query';
import { useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { call, Problem } from '../api/client';
import { Returning } from '../frame/returning';
import { SignedIn } from '../session/signed-in';

export function TwitchReturn(): ReactNode {
  return (
    <SignedIn>
      <Finish />
    </SignedIn>
  );
}

function Finish(): ReactNode {
  const parameters = useSearchParams();
  const router = useRouter();
  const [code, state] = [parameters.get('code'), parameters.get('state') ?? ''];
  const [channel = ''] = state.split('.');
  const back = channel === '' ? undefined : pages.channel(channel, 'platforms');
  // As a query, so that it is sent once however often the page is drawn.
  const { error } = useQuery({
    queryKey: ['twitch-return'],
    staleTime: 'static',
    retry: false,
    async queryFn() {
      if (code === null)
        throw new Problem('not_found', 'Twitch did not let Stagedoor in, so nothing was connected.');
      await call('platform_twitch_finish', { channel, code, state });
      router.replace(back ?? pages.home);
      return true;
    },
  });
  return <Returning error={error} back={back} />;
}
