import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useCommand, useWholeList } from '../api/hooks';
import { Claim } from '../display/claim';
import { Failure } from '../display/failure';
import { Loaded } from '../display/loaded';
import type { Connection } from './connection-card';
import { LeftoverList, whereIs } from './leftover-list';

export function DisconnectDialog({
  connection,
  onClose,
}: {
  connection: Connection;
  onClose: () => void;
}): ReactNode {
  const disconnect = useCommand('connection_disconnect');
  // What is kept is noted, not what is stopped, so anything that the app adds meanwhile is stopped too.
  const kept = useSet<string>();
  const name = <Claim>{connection.appName}</Claim>;

  if (disconnect.isSuccess) {
    return (
      <Modal opened onClose={onClose} title={<>{name} is disconnected</>}>
        <Stack>
          <Text size="sm">It can make no more calls.</Text>
          <LeftoverList connection={{ ...connection, ending: 'disconnected' }} />
          <Button onClick={onClose} autoFocus>
            Done
          </Button>
        </Stack>
      </Modal>
    );
  }
  return (
    <Modal opened onClose={onClose} title={<>Disconnect {name}?</>}>
      <Stack>
        <Text size="sm">
          It loses its access at once. To come back, it has to ask for your consent again.
        </Text>
        <Choices connection={connection} kept={kept} />
        <Failure error={disconnect.error} />
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button
            color="red"
            loading={disconnect.isPending}
            onClick={() => {
              disconnect.mutate({ connection: connection.id, keep: [...kept] });
            }}
          >
            Disconnect
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

function Choices({ connection, kept }: { connection: Connection; kept: Set<string> }): ReactNode {
  return (
    <Loaded query={useWholeList('connection_leftovers', { connection: connection.id }, { live: true })}>
      {(leftovers) =>
        leftovers.length === 0 ? (
          <Text size="sm">It has left no automations or bot rules.</Text>
        ) : (
          <Stack gap="sm" role="group" aria-label="Automations to switch off">
            <Text size="sm">
              <b>Switch off the automations and bot rules that it created or changed.</b> Any that you untick
              become your own, and go on.
            </Text>
            {leftovers.map((leftover) => (
              <Checkbox
                key={leftover.id}
                label={leftover.name}
                description={
                  whereIs(leftover, connection) + (leftover.state === 'off' ? ' · already off' : '')
                }
                checked={!kept.has(leftover.id)}
                onChange={({ currentTarget }) => {
                  if (currentTarget.checked) kept.delete(leftover.id);
                  else kept.add(leftover.id);
                }}
              />
            ))}
          </Stack>
        )
      }
    </Loaded>
  );
}
