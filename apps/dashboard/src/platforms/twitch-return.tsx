'use client';

import { pages } from '@stagedoor/kernel/pages';
import { useSearchParams } from 'next/navigation';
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
  const [code, state] = [parameters.get('code'), parameters.get('state') ?? ''];
  const [channel = ''] = state.split('.');
  const back = channel === '' ? undefined : pages.channel(channel, 'platforms');

  const finish = async (): Promise<string> => {
    if (code === null)
      throw new Problem('not_found', 'Twitch did not let Stagedoor in, so nothing was connected.');
    await call('platform_twitch_finish', { channel, code, state });
    return back ?? pages.home;
  };
  return <Returning finish={finish} back={() => back} />;
}
