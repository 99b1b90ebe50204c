'use client';

import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { call, Problem, type Input } from '../api/client';
import { Action } from '../display/actions';
import { Returning } from '../frame/returning';
import { SignedIn } from '../session/signed-in';

type Which = Input<'source_sign_in_begin'>;

const AWAY = 'source-sign-in';

export function SourceSignIn({ which, signedIn }: { which: Which; signedIn: boolean }): ReactNode {
  const leave = ({ url }: { url: string }): void => {
    sessionStorage.setItem(
      AWAY,
      JSON.stringify({ channel: which.channel, back: location.pathname + location.search }),
    );
    location.assign(url);
  };
  return signedIn ? (
    <Action operation="source_sign_out" input={which} label="Sign out" />
  ) : (
    <Action operation="source_sign_in_begin" input={which} label="Sign in" onDone={leave} />
  );
}

export function SourceReturn(): ReactNode {
  return (
    <SignedIn>
      <Finish />
    </SignedIn>
  );
}

function Finish(): ReactNode {
  const parameters = useSearchParams();
  const [away] = useState(
    () => JSON.parse(sessionStorage.getItem(AWAY) ?? 'null') as { channel: string; back: string } | null,
  );
  const finish = async (): Promise<string> => {
    if (!away) throw new Problem('not_found', 'This sign-in was begun in another tab. Start again.');
    await call('source_sign_in_finish', {
      channel: away.channel,
      source: parameters.get('provider') ?? '',
      query: parameters.get('query') ?? '',
    });
    return away.back;
  };
  return <Returning finish={finish} back={() => away?.back} />;
}
