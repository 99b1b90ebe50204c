import { Anchor, Button, Skeleton, Stack, Text } from '@mantine/core';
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

/** An empty list, and what to do next. */
export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack
      gap={4}
      align="center"
      ta="center"
      p="xl"
      bd="1px dashed var(--mantine-color-default-border)"
      bdrs="lg"
    >
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={460}>
        {children}
      </Text>
    </Stack>
  );
}
