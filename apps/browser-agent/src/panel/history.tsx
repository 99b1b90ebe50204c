import { Anchor, Button } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Empty } from '@stagedoor/kit/empty';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import { deleteConversation, headings } from '../chat/conversation';

export function History({ onOpen }: { onOpen: (id: string) => Promise<void> }): ReactNode {
  const all = Object.entries(useWatched(headings) ?? {}).sort(([, a], [, b]) => b.at - a.at);
  if (all.length === 0)
    return <Empty title="No conversations yet">They are kept in this browser until you delete them.</Empty>;
  const remove = async (id: string): Promise<void> => {
    if (confirm('Delete this conversation for good?')) await deleteConversation(id);
  };
  return (
    <Rows label="Conversations">
      {all.map(([id, { title, at }]) => (
        <Row
          key={id}
          title={
            <Anchor component="button" inherit ta="left" onClick={attempt(() => onOpen(id))}>
              {title}
            </Anchor>
          }
          detail={<When at={new Date(at).toISOString()} />}
        >
          <Button size="xs" variant="default" onClick={attempt(() => remove(id))}>
            Delete
          </Button>
        </Row>
      ))}
    </Rows>
  );
}
