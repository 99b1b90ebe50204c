import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useWholeList } from '../api/hooks';
import { Loaded } from '../display/loaded';
import type { Connection } from './connection-card';

type Leftover = Item<'connection_leftovers'>;

const STATES: Record<Leftover['state'], { label: string; color: string }> = {
  on: { label: 'Finishing…', color: 'blue' },
  off: { label: 'Was already off', color: 'gray' },
  stopped: { label: 'Switched off', color: 'red' },
  kept: { label: 'Now yours', color: 'teal' },
};

export function channelOf(leftover: Leftover, { channels }: Connection): string {
  return channels.find(({ id }) => id === leftover.channel)?.name ?? 'A channel that you have left';
}

/** What became of the things that an ended connection left. */
export function LeftoverList({ connection }: { connection: Connection }): ReactNode {
  return (
    <Loaded query={useWholeList('connection_leftovers', { connection: connection.id }, { live: true })}>
      {(leftovers) =>
        leftovers.length === 0 ? (
          <Text size="sm">It left nothing running.</Text>
        ) : (
          <div className="rows" role="list" aria-label="What it left">
            {leftovers.map((leftover) => (
              <Group key={leftover.id} role="listitem" justify="space-between" wrap="nowrap">
                <div>
                  <Text size="sm" fw={500}>
                    {leftover.name}
                  </Text>
                  <Text size="xs" c="dimmed">
                    {channelOf(leftover, connection)}
                  </Text>
                </div>
                <Badge color={STATES[leftover.state].color}>{STATES[leftover.state].label}</Badge>
              </Group>
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
