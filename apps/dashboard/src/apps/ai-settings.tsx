'use client';

import { Alert, Stack } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { IconLock } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';
import { ConnectionCard, type Connection } from './connection-card';
import { DisconnectDialog } from './disconnect-dialog';
import { EndedConnections } from './ended-connections';
import { HowToConnect } from './how-to-connect';
import { useAiAccess } from './may-connect';

const WHY_NOT =
  'You cannot connect apps to any channel: that takes a channel with AI & MCP switched on, and a role that may connect apps there.';

export function AiSettings(): ReactNode {
  const access = useAiAccess();
  const list = useList('connection_list', {}, { live: true });
  // The dialog outlives the card from which it was opened.
  const [leaving, setLeaving] = useState<Connection>();
  const empty = (
    <Empty title="No app is connected">
      Follow the steps below. The app shows here once you allow it in.
    </Empty>
  );
  return (
    <Stack gap="xl">
      <PageHeading above="Settings › You" title="AI & MCP">
        Assistants reach your channels only as far as you allow, and every call is on record.
      </PageHeading>
      {(access === 'locked' || access === 'none') && (
        <Alert color="gray" role="note" icon={<IconLock aria-hidden />}>
          {WHY_NOT} {access === 'locked' && 'You can still disconnect the apps below.'}
        </Alert>
      )}
      {access !== 'none' && (
        <Section title="Connected apps">
          <Listed list={list} empty={empty}>
            {(connections) =>
              connections.map((one) => (
                <ConnectionCard key={one.id} connection={one} onDisconnect={setLeaving} linked />
              ))
            }
          </Listed>
        </Section>
      )}
      {access === 'full' && (
        <>
          <Section title="Connect an assistant">
            <HowToConnect />
          </Section>
          <EndedConnections />
        </>
      )}
      {leaving && (
        <DisconnectDialog
          connection={leaving}
          onClose={() => {
            setLeaving(undefined);
          }}
        />
      )}
    </Stack>
  );
}
