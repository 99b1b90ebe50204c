import { Checkbox, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import type { Connection } from './connection-card';
import { whereIs } from './leftover-list';

type Leftover = Item<'connection_leftovers'>;

interface Offer {
  readonly label: string;
  readonly kinds: string[];
  readonly lead: string;
  readonly rest: string;
  readonly tickedAtFirst: boolean;
}

const OFFERS: Offer[] = [
  {
    label: 'Automations to switch off',
    kinds: ['automation', 'bot-rule'],
    lead: 'Switch off the automations and bot rules that it created or changed.',
    rest: 'Any that you untick become your own, and go on.',
    tickedAtFirst: true,
  },
  {
    label: 'URLs to rotate',
    kinds: ['overlay-url'],
    lead: 'Rotate the URLs that it was given.',
    rest: 'Otherwise it can go on seeing what they show. OBS will need the new ones.',
    tickedAtFirst: true,
  },
  {
    label: 'Extensions to uninstall',
    kinds: ['extension'],
    lead: 'Uninstall the extensions that it installed.',
    rest: 'Their data can be restored for 30 days.',
    tickedAtFirst: false,
  },
];

/** `changed` has the ids whose ticks the person has turned. What the app adds meanwhile is treated like the untouched. */
export function choicesOf(
  leftovers: readonly Leftover[],
  changed: ReadonlySet<string>,
): Omit<Input<'connection_disconnect'>, 'connection'> {
  const among = (kind: string): Leftover[] => leftovers.filter((one) => one.kind === kind);
  const urls = among('overlay-url');
  return {
    keep: [...among('automation'), ...among('bot-rule')].map(({ id }) => id).filter((id) => changed.has(id)),
    rotateUrls: !urls.some(({ id }) => changed.has(id)),
    clear: [
      ...urls.filter(({ id }) => !changed.has(id)),
      ...among('extension').filter(({ id }) => changed.has(id)),
    ].map(({ id }) => id),
  };
}

export function Choices({
  connection,
  leftovers,
  changed,
}: {
  connection: Connection;
  leftovers: readonly Leftover[];
  changed: Set<string>;
}): ReactNode {
  const open = leftovers.filter(({ state }) => state !== 'cleared');
  if (open.length === 0) return <Text size="sm">It has left nothing behind.</Text>;
  return OFFERS.map(({ label, kinds, lead, rest, tickedAtFirst }) => {
    const offered = open.filter(({ kind }) => kinds.includes(kind));
    return (
      offered.length > 0 && (
        <Stack key={label} gap="sm" role="group" aria-label={label}>
          <Text size="sm">
            <b>{lead}</b> {rest}
          </Text>
          {offered.map((leftover) => (
            <Checkbox
              key={leftover.id}
              label={leftover.name}
              description={whereIs(leftover, connection) + (leftover.state === 'off' ? ' · already off' : '')}
              checked={tickedAtFirst !== changed.has(leftover.id)}
              onChange={() => {
                if (!changed.delete(leftover.id)) changed.add(leftover.id);
              }}
            />
          ))}
        </Stack>
      )
    );
  });
}
