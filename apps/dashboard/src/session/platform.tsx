import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, type Input } from '../api/client';
import { useConfirmed } from '../api/confirmation';
import { useRead } from '../api/hooks';
import { announceFailure } from '../display/failure';

type Errand = Omit<Input<'platform_sign_in_begin'>, 'provider'>;

/** Kept in the tab while it is away. No other site can put one there, which is what ties the answer to this browser. */
export interface Journey extends Errand {
  readonly ticket: string;
  readonly back: string;
}

export const JOURNEY = 'platform-journey';

interface Props {
  readonly verb: string;
  readonly errand: Errand;
  /** The providers to offer, if not all. */
  readonly among?: readonly string[];
  readonly size?: 'xs';
}

export function PlatformButtons({ verb, errand, among, size }: Props): ReactNode {
  const providers = useRead('session_get', {}).data?.providers ?? [];
  const confirmed = useConfirmed();
  const leave = useMutation({
    async mutationFn(provider: string) {
      const { url, ticket } = await confirmed(() => call('platform_sign_in_begin', { ...errand, provider }));
      sessionStorage.setItem(
        JOURNEY,
        JSON.stringify({ ...errand, ticket, back: location.pathname + location.search } satisfies Journey),
      );
      location.assign(url);
    },
    onError: announceFailure,
  });
  return providers
    .filter(({ id }) => among?.includes(id) ?? true)
    .map(({ id, name }) => (
      <Button
        key={id}
        variant="default"
        size={size}
        loading={leave.isPending && leave.variables === id}
        onClick={() => {
          leave.mutate(id);
        }}
      >
        {verb} {name}
      </Button>
    ));
}
