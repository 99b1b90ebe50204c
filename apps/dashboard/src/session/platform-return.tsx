'use client';

import { notifications } from '@mantine/notifications';
import { pages } from '@stagedoor/kernel/pages';
import { useQueryClient } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { call, Problem } from '../api/client';
import { Returning } from '../frame/returning';
import { JOURNEY, type Journey } from './platform';

const DONE = {
  sign_in: undefined,
  link: 'The account is linked.',
  confirm: 'Confirmed. You can go ahead now.',
};

export function PlatformReturn(): ReactNode {
  const parameters = useSearchParams();
  const queries = useQueryClient();
  const journey = (): Journey | null =>
    JSON.parse(sessionStorage.getItem(JOURNEY) ?? 'null') as Journey | null;

  const finish = async (): Promise<string> => {
    const begun = journey();
    if (!begun) throw new Problem('not_found', 'This sign-in was begun in another tab. Start again.');
    const answer = { provider: parameters.get('provider') ?? '', query: parameters.get('query') ?? '' };
    const { signedUp } = await call('platform_sign_in_finish', { ticket: begun.ticket, ...answer });
    sessionStorage.removeItem(JOURNEY);
    queries.removeQueries({ queryKey: ['session_get'] });
    if (DONE[begun.purpose]) notifications.show({ message: DONE[begun.purpose] });
    return signedUp && begun.invitation !== undefined ? pages.home : begun.back;
  };
  return <Returning finish={finish} back={() => journey()?.back} />;
}
