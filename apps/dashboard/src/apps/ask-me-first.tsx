import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCommand } from '../api/hooks';
import { announceFailure } from '../display/failure';
import type { Connection } from './connection-card';

const CHOICES: { value: Connection['approval']; label: string }[] = [
  { value: 'none', label: 'Never' },
  { value: 'high_risk', label: 'For high-risk calls' },
  { value: 'writes', label: 'For every write' },
];

export function AskMeFirst({ connection: { id, approval } }: { connection: Connection }): ReactNode {
  const { isPending, variables, mutate } = useCommand('connection_set_approval');
  return (
    <NativeSelect
      label="Ask me first"
      size="xs"
      maw={220}
      data={CHOICES}
      value={isPending ? variables.approval : approval}
      onChange={({ target }) => {
        mutate(
          { connection: id, approval: target.value as Connection['approval'] },
          { onError: announceFailure },
        );
      }}
    />
  );
}
