import { pages } from '@stagedoor/kernel/pages';
import { useRouter, useSearchParams } from 'next/navigation';
import type { Input } from '../api/client';

export type Filter = Input<'audit_count'>;

/** Whose eyes a page is for. */
export type View = Pick<Filter, 'view' | 'channel'>;

export const FILTERS = [
  'person',
  'app',
  'connection',
  'channel',
  'tool',
  'outcome',
  'from',
  'until',
] as const;

/** The filter, which lives in the address, and a way to change part of it. */
export function useFilter(): [Filter, (change: Filter) => void] {
  const [parameters, router] = [useSearchParams(), useRouter()];
  const filter = Object.fromEntries(
    ['view', ...FILTERS].map((name) => [name, parameters.get(name) ?? undefined]),
  ) as Filter;
  return [
    filter,
    (change) => {
      router.replace(pages.record({ tab: parameters.get('tab') ?? undefined, ...filter, ...change }), {
        scroll: false,
      });
    },
  ];
}

/** Without the channel where that is only a filter. */
export function viewOf({ view, channel }: Filter): View {
  return view === 'channel' ? { view, channel } : { view };
}
