import { Badge, Stack, Text, Title } from '@mantine/core';
import { When } from '@stagedoor/kit/time';
import { useState, type ReactNode } from 'react';
import { REASONS } from '../activity/outcomes';
import type { Input } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { TimeInput } from '../display/time-input';

/** Each channel's tools, gathered by their verdict and by the event that made it so. */
export function AccessAt({ asked }: { asked: Input<'audit_access_at'> }): ReactNode {
  return (
    <Loaded query={useRead('audit_access_at', asked)}>
      {({ channels, causes }) =>
        channels.map(({ id, name, tools }) => (
          <Stack key={id} gap={0} mt="sm">
            <Title order={3}>{name}</Title>
            <div className="rows" role="list" aria-label={name}>
              {[...Map.groupBy(tools, ({ code, cause }) => `${code ?? ''} ${cause ?? ''}`)]
                .sort(([a], [b]) => a.localeCompare(b))
                .map(([key, alike]) => {
                  const { allowed, code, cause } = alike[0] ?? {};
                  const event = causes.find((one) => one.id === cause);
                  return (
                    <Stack key={key} role="listitem" gap={4}>
                      <Text size="sm" component="div">
                        <Badge color={allowed ? 'teal' : 'orange'}>{allowed ? 'Allowed' : 'Refused'}</Badge>{' '}
                        {code && (REASONS[code] ?? code)}
                      </Text>
                      {event && (
                        <Text size="xs" c="dimmed">
                          Since <When at={event.at} />: {event.sentence}
                        </Text>
                      )}
                      <Text size="xs">{alike.map(({ title }) => title).join(' · ')}</Text>
                    </Stack>
                  );
                })}
            </div>
          </Stack>
        ))
      }
    </Loaded>
  );
}

export function TimeTravel({ connection }: { connection: string }): ReactNode {
  const [at, setAt] = useState<string>();
  return (
    <>
      <TimeInput label="At this moment" value={at} onChange={setAt} />
      {at !== undefined && <AccessAt asked={{ connection, at }} />}
    </>
  );
}
