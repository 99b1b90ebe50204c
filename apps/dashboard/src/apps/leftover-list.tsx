import { Badge, Box, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import type { Item, Output } from '../api/client';
import { useWholeList } from '../api/hooks';
import { Action } from '../display/actions';
import { announceFailure } from '../display/failure';
import { Loaded } from '../display/loaded';
import { Row } from '../display/rows';
import type { Connection } from './connection-card';

type Leftover = Item<'connection_leftovers'>;

const STATES: Record<Leftover['state'], { label: string; color: string }> = {
  on: { label: 'On', color: 'blue' },
  off: { label: 'Was already off', color: 'gray' },
  stopped: { label: 'Switched off', color: 'red' },
  kept: { label: 'Now yours', color: 'teal' },
  carried: { label: 'Carried over', color: 'teal' },
  resumed: { label: 'On again', color: 'teal' },
};

export function whereIs({ kind, channel }: Leftover, { channels }: Connection): string {
  const place = channels.find(({ id }) => id === channel)?.name ?? 'a channel that it no longer has';
  return `${kind === 'bot-rule' ? 'Bot rule' : 'Automation'} in ${place}`;
}

/** What a connection left, what became of each, and the offer to take it over. `quiet` is for one among many. */
export function LeftoverList({
  connection,
  quiet = false,
}: {
  connection: Connection;
  quiet?: boolean;
}): ReactNode {
  const [state, one, all] =
    connection.ending === null
      ? ['on', 'Keep as mine', 'Keep all as mine']
      : ['stopped', 'Switch on as mine', 'Switch all on as mine'];
  const adopt = (label: string, ids?: string[]): ReactNode => (
    <Action
      operation="connection_adopt"
      input={{ connection: connection.id, ids }}
      label={label}
      onDone={report}
    />
  );
  return (
    <Loaded query={useWholeList('connection_leftovers', { connection: connection.id }, { live: !quiet })}>
      {(leftovers) =>
        leftovers.length === 0 ? (
          !quiet && <Text size="sm">Nothing runs on its consent.</Text>
        ) : (
          <div>
            <div className="rows" role="list" aria-label="What it left">
              {leftovers.map((leftover) => (
                <Row key={leftover.id} title={leftover.name} detail={whereIs(leftover, connection)}>
                  <Badge color={STATES[leftover.state].color}>{STATES[leftover.state].label}</Badge>
                  {leftover.state === state && adopt(one, [leftover.id])}
                </Row>
              ))}
            </div>
            {leftovers.filter((leftover) => leftover.state === state).length > 1 && (
              <Box pb="xs">{adopt(all)}</Box>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

function report({ adopted, refused: [first] }: Output<'connection_adopt'>): void {
  if (adopted > 0)
    notifications.show({ message: `${adopted === 1 ? 'It now runs' : `${adopted} now run`} as your own.` });
  if (first) announceFailure(new Error(first.reason));
}
