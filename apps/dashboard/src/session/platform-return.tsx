'use client';

import { notifications } from '@mantine/notifications';
import { pages } from '@stagedoor/kernel/pages';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useRouter, useSearchParams } from 'next/navigation';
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
  const router = useRouter();
  const queries = useQueryClient();
  const journey = (): Journey | null =>
    JSON.parse(sessionStorage.getItem(JOURNEY) ?? 'null') as Journey | null;

  // As a query, so that it is sent once however often the page is drawn.
  const { error } = useQuery({
    queryKey: ['platform-return'],
    staleTime: 'static',
    retry: false,
    async queryFn() {
      const begun = journey();
      if (!begun) throw new Problem('not_found', 'This sign-in was begun in another tab. Start again.');
      const answer = { provider: parameters.get('provider') ?? '', query: parameters.get('query') ?? '' };
      const { signedUp } = await call('platform_sign_in_finish', { ticket: begun.ticket, ...answer });
      sessionStorage.removeItem(JOURNEY);
      queries.removeQueries({ queryKey: ['session_get'] });
      if (DONE[begun.purpose]) notifications.show({ message: DONE[begun.purpose] });
      router.replace(signedUp && begun.invitation !== undefined ? pages.home : begun.back);
      return true;
    },
  });
  return <Returning error={error} back={error ? journey()?.back : undefined} />;
}
