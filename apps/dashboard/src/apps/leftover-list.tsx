import { Badge, Box, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Row } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Item, Output } from '../api/client';
import { useWholeList } from '../api/hooks';
import { Action, Confirmed } from '../display/actions';
import { announceFailure } from '../display/failure';
import { Loaded } from '../display/loaded';
import type { Connection } from './connection-card';

type Leftover = Item<'connection_leftovers'>;

const STATES: Record<Leftover['state'], { label: string; color: string }> = {
  standing: { label: 'Still there', color: 'orange' },
  cleared: { label: 'Gone', color: 'gray' },
  on: { label: 'On', color: 'teal' },
  off: { label: 'Was already off', color: 'gray' },
  stopped: { label: 'Switched off', color: 'red' },
  kept: { label: 'Now yours', color: 'teal' },
  carried: { label: 'Carried over', color: 'teal' },
  resumed: { label: 'On again', color: 'teal' },
};

const KINDS: Partial<
  Record<
    string,
    {
      noun: string;
      labels?: Partial<Record<Leftover['state'], string>>;
      clearing?: [label: string, effect: string];
    }
  >
> = {
  automation: { noun: 'Automation' },
  'bot-rule': { noun: 'Bot rule' },
  'overlay-url': {
    noun: 'URL',
    labels: { standing: 'Still works', cleared: 'No longer works' },
    clearing: [
      'Rotate',
      'Pages on the present URL go blank at once, on stream too. Get the new one under the channel’s Overlays.',
    ],
  },
  extension: {
    noun: 'Extension',
    labels: { standing: 'Installed', cleared: 'Uninstalled' },
    clearing: [
      'Uninstall',
      'Its commands, automations and widgets go at once. Its data can be restored for 30 days.',
    ],
  },
};

export function whereIs({ kind, of, channel }: Leftover, { channels }: Connection): string {
  const place = channels.find(({ id }) => id === channel)?.name ?? 'a channel that it no longer has';
  return `${of ? `URL of ${of === 'overlay' ? 'an overlay' : 'a widget'}` : (KINDS[kind]?.noun ?? kind)} in ${place}`;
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
          !quiet && <Text size="sm">It has left nothing behind.</Text>
        ) : (
          <div>
            <div className="rows" role="list" aria-label="What it left">
              {leftovers.map((leftover) => (
                <Row key={leftover.id} title={leftover.name} detail={whereIs(leftover, connection)}>
                  <Badge color={STATES[leftover.state].color}>
                    {KINDS[leftover.kind]?.labels?.[leftover.state] ?? STATES[leftover.state].label}
                  </Badge>
                  {leftover.state === 'standing' && (
                    <Clearing connection={connection.id} leftover={leftover} />
                  )}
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

function Clearing({
  connection,
  leftover: { id, kind },
}: {
  connection: string;
  leftover: Leftover;
}): ReactNode {
  const [label = '', effect] = KINDS[kind]?.clearing ?? [];
  return (
    <Confirmed
      operation="connection_clear"
      input={{ connection, ids: [id] }}
      label={label}
      onDone={({ refused: [first] }) => {
        if (first) announceFailure(new Error(first.reason));
      }}
    >
      {effect}
    </Confirmed>
  );
}

function report({ adopted, refused: [first] }: Output<'connection_adopt'>): void {
  if (adopted > 0)
    notifications.show({ message: `${adopted === 1 ? 'It now runs' : `${adopted} now run`} as your own.` });
  if (first) announceFailure(new Error(first.reason));
}
