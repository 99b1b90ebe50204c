import {
  useInfiniteQuery,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { call, type Input, type Item, type ListName, type OperationName, type Output } from './client';
import { useConfirmed } from './confirmation';

interface Reading {
  /** Reads again every two seconds while the page is in view. */
  readonly live?: boolean;
}

const LIVE = 2000;

export type List<Row> = UseInfiniteQueryResult<Row[]>;

export function useRead<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  { live = false }: Reading = {},
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    refetchInterval: live && LIVE,
  });
}

/** The answers so far to one reading for each input. */
export function useReadEach<Name extends OperationName>(
  name: Name,
  inputs: Input<Name>[],
  { live = false }: Reading,
): Output<Name>[] {
  const queries = inputs.map((input) => ({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    refetchInterval: live && LIVE,
  }));
  return useQueries({ queries }).flatMap(({ data }) => (data === undefined ? [] : [data]));
}

/** A list, a page at a time. */
export function useList<Name extends ListName>(
  name: Name,
  input: Input<Name>,
  { live = false }: Reading = {},
): List<Item<Name>> {
  return useInfiniteQuery({
    queryKey: [name, input, 'pages'],
    queryFn: ({ pageParam: after }) => call(name, { ...input, after }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }: InfiniteData<Output<Name>>) => pages.flatMap<Item<Name>>(({ items }) => items),
    refetchInterval: live && LIVE,
  });
}

/** A list that is of use only when it is whole. */
export function useWholeList<Name extends ListName>(
  name: Name,
  input: Input<Name>,
  { live = false }: Reading = {},
): UseQueryResult<Item<Name>[]> {
  const from = async (after?: string): Promise<Item<Name>[]> => {
    const { items, next } = await call(name, { ...input, limit: 200, after });
    return next === undefined ? items : [...items, ...(await from(next))];
  };
  return useQuery({ queryKey: [name, input, 'whole'], queryFn: () => from(), refetchInterval: live && LIVE });
}

/** A change. It stays pending until all that is on screen has been read again. */
export function useCommand<Name extends OperationName>(
  name: Name,
): UseMutationResult<Output<Name>, Error, Input<Name>> {
  const queries = useQueryClient();
  const confirmed = useConfirmed();
  return useMutation({
    mutationFn: (input: Input<Name>) => confirmed(() => call(name, input)),
    onSuccess: () => queries.invalidateQueries(),
  });
}
