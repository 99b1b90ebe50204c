'use client';

import { Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useList } from '../api/hooks';
import { PageHeading, Section } from '../display/headings';
import { Empty, Listed } from '../display/loaded';
import { ConnectionCard, type Connection } from './connection-card';
import { DisconnectDialog } from './disconnect-dialog';
import { EndedConnections } from './ended-connections';
import { HowToConnect } from './how-to-connect';

export function AiSettings(): ReactNode {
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
      <Section title="Connected apps">
        <Listed list={useList('connection_list', {}, { live: true })} empty={empty}>
          {(connections) =>
            connections.map((one) => (
              <ConnectionCard key={one.id} connection={one} onDisconnect={setLeaving} linked />
            ))
          }
        </Listed>
      </Section>
      <Section title="Connect an assistant">
        <HowToConnect />
      </Section>
      <EndedConnections />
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
