import { Anchor, Button, Skeleton } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { List } from '../api/hooks';
import { Failure } from './failure';

interface LoadedProps<Data> {
  readonly query: Pick<UseQueryResult<Data>, 'data' | 'error' | 'isPending'> & {
    refetch(): Promise<unknown>;
  };
  readonly children: (data: Data) => ReactNode;
}

/** The loading and failed states of anything that is read. What was read before a failure stays in view. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.isPending) return <Skeleton height={72} radius="lg" role="status" aria-label="Loading" />;
  return (
    <>
      <Failure error={query.error}>
        <Anchor component="button" type="button" inherit onClick={() => void query.refetch()}>
          Try again
        </Anchor>
      </Failure>
      {query.data !== undefined && children(query.data)}
    </>
  );
}

interface ListedProps<Row> {
  readonly list: List<Row>;
  readonly empty: ReactNode;
  readonly children: (rows: Row[]) => ReactNode;
}

export function Listed<Row>({ list, empty, children }: ListedProps<Row>): ReactNode {
  return (
    <Loaded query={list}>
      {(rows) => (
        <>
          {rows.length === 0 ? empty : children(rows)}
          {list.hasNextPage && (
            <Button
              variant="subtle"
              loading={list.isFetchingNextPage}
              onClick={() => void list.fetchNextPage()}
            >
              Show more
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
