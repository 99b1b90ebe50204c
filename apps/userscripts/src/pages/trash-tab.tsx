import { Button } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Empty } from '@stagedoor/kit/empty';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { erase, setRemoved } from '../library/library';
import { byName, scripts } from '../library/shelves';
import type { Script } from '../script/script';

async function confirmErasing({ id, header }: Script): Promise<void> {
  if (confirm(`Erase “${header.name}” and the values that it has stored? This cannot be undone.`))
    await erase(id);
}

export function TrashTab(): ReactNode {
  const trashed = byName(useWatched(scripts) ?? {}).filter(({ removed }) => removed);
  if (trashed.length === 0)
    return (
      <Empty title="The trash is empty">What you or an agent delete stays here until you erase it.</Empty>
    );
  return (
    <Rows label="Trash">
      {trashed.map((script) => (
        <Row key={script.id} title={<bdi>{script.header.name}</bdi>} detail="It comes back switched off.">
          <Button size="xs" variant="default" onClick={attempt(() => setRemoved(script.id, false))}>
            Restore
          </Button>
          <Button size="xs" color="red" onClick={attempt(() => confirmErasing(script))}>
            Erase
          </Button>
        </Row>
      ))}
    </Rows>
  );
}
