import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { Claim } from '@stagedoor/kit/claim';
import type { ReactNode } from 'react';
import { useCommand, useWholeList } from '../api/hooks';
import { Failure } from '../display/failure';
import { Loaded } from '../display/loaded';
import type { Connection } from './connection-card';
import { Choices, choicesOf } from './disconnect-choices';
import { LeftoverList } from './leftover-list';

export function DisconnectDialog({
  connection,
  onClose,
}: {
  connection: Connection;
  onClose: () => void;
}): ReactNode {
  const disconnect = useCommand('connection_disconnect');
  const leftovers = useWholeList('connection_leftovers', { connection: connection.id }, { live: true });
  const changed = useSet<string>();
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
        <Loaded query={leftovers}>
          {(all) => <Choices connection={connection} leftovers={all} changed={changed} />}
        </Loaded>
        <Failure error={disconnect.error} />
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button
            color="red"
            loading={disconnect.isPending}
            onClick={() => {
              disconnect.mutate({ connection: connection.id, ...choicesOf(leftovers.data ?? [], changed) });
            }}
          >
            Disconnect
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
