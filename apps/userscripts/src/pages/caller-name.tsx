import { Code } from '@mantine/core';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Claim } from '@stagedoor/kit/claim';
import type { ReactNode } from 'react';
import { access } from '../access/stores';

/** The name is only a claim, so the ID always goes with it. */
export function CallerName({ id }: { id: string }): ReactNode {
  const { allowed = [], queue = [] } = useWatched(access) ?? {};
  const name = [...allowed, ...queue].find((caller) => caller.id === id)?.name;
  return (
    <>
      {name && <Claim>{name}</Claim>} <Code>{id}</Code>
    </>
  );
}
