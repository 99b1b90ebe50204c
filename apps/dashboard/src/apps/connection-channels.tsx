import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWholeList } from '../api/hooks';
import { Toggle } from '../display/actions';
import { Loaded } from '../display/loaded';
import type { Connection } from './connection-card';
import { isEligible } from './may-connect';

export function ConnectionChannels({
  connection: { id: connection, channels, groups },
  editable,
}: {
  connection: Connection;
  editable: boolean;
}): ReactNode {
  if (channels.length === 0) return 'None, so it reaches nothing.';
  return channels.map(({ id, name, write, obstacle, sources }) => (
    <Group key={id} justify="space-between" align="flex-start" wrap="nowrap" py={4}>
      <div>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        {obstacle && (
          <Text size="xs" c="dimmed">
            Cut off. {obstacle}
          </Text>
        )}
        {editable &&
          groups.some((group) => group.name.startsWith('sources_')) &&
          sources.map(({ id: source, namespace, picked, needsSignIn }) => (
            <Toggle
              key={source}
              operation="connection_set_source"
              on={picked}
              input={(on) => ({ connection, channel: id, source, on })}
              label={namespace}
              description={picked && needsSignIn && 'Sign in to it under the channel’s Sources.'}
              size="xs"
              mt="xs"
            />
          ))}
      </div>
      {editable && (
        <Toggle
          operation="connection_set_write"
          on={write}
          input={(on) => ({ connection, channel: id, write: on })}
          label="Write & change"
          labelPosition="left"
          aria-label={`Write & change in ${name}`}
          flex="none"
        />
      )}
    </Group>
  ));
}

export function ChannelPicker({ connection }: { connection: Connection }): ReactNode {
  return (
    <Stack>
      <Text size="sm">
        A change applies at once, also to the app’s automations there. A new channel starts with writing off.
      </Text>
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) =>
          channels.map((channel) => {
            const on = connection.channels.some(({ id }) => id === channel.id);
            return (
              <Toggle
                key={channel.id}
                operation={on ? 'connection_remove_channel' : 'connection_add_channel'}
                on={on}
                input={() => ({ connection: connection.id, channel: channel.id })}
                label={channel.name}
                description={!isEligible(channel) && 'You cannot connect apps to it.'}
                disabled={!on && !isEligible(channel)}
              />
            );
          })
        }
      </Loaded>
    </Stack>
  );
}
