import { Badge, Button, Stack } from '@mantine/core';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import { useState, type ReactNode } from 'react';
import { scripts } from '../library/shelves';
import { activity, retained } from '../provider/writes';
import { CallerName } from './caller-name';

const PAGE = 50;

export function ActivityTab(): ReactNode {
  const [entries, all] = [retained(useWatched(activity) ?? []), useWatched(scripts)];
  const [shown, setShown] = useState(PAGE);
  if (entries.length === 0)
    return (
      <Empty title="No agent has written anything">
        Each write is listed here for 30 days, with a hash in place of its parameters.
      </Empty>
    );
  return (
    <Stack>
      <Rows label="Activity">
        {entries
          .slice(0, shown)
          .map(({ time, tool, senderId, argsHash, targetUuid, result, message }, index) => {
            const name = all?.[targetUuid ?? '']?.header.name;
            return (
              <Row
                key={index}
                title={
                  <>
                    {tool} {name !== undefined && <Claim>{name}</Claim>}
                  </>
                }
                detail={
                  <>
                    <CallerName id={senderId} /> · <When at={new Date(time).toISOString()} /> ·{' '}
                    <span title={argsHash}>parameters {argsHash.slice(0, 12)}</span>
                  </>
                }
              >
                <Badge color={result === 'ok' ? 'teal' : 'red'}>{result === 'ok' ? 'Done' : message}</Badge>
              </Row>
            );
          })}
      </Rows>
      {entries.length > shown && (
        <Button
          variant="subtle"
          onClick={() => {
            setShown(shown + PAGE);
          }}
        >
          Show more
        </Button>
      )}
    </Stack>
  );
}
