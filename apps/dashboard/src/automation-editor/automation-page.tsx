'use client';

import { Alert } from '@mantine/core';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import type { Item, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { AutomationCard, mayChange } from '../automations/automation-card';
import { BackTo, ChannelPage } from '../channels/channel-page';
import { Loaded } from '../display/loaded';
import { Editor } from './editor';
import type { NodeType } from './flow';

interface Props {
  readonly channel: Item<'channel_list'>;
  readonly types: readonly NodeType[];
}

export function AutomationPage(): ReactNode {
  const id = useSearchParams().get('id');
  return (
    <ChannelPage parameter="channel">{(channel) => <Page key={id} channel={channel} id={id} />}</ChannelPage>
  );
}

function Page({ channel, id }: Pick<Props, 'channel'> & { id: string | null }): ReactNode {
  return (
    <>
      <PageHeading
        above={<BackTo channel={channel} tab="automations" />}
        title={id === null ? 'New automation' : 'Automation'}
      />
      <Loaded query={useRead('automation_node_types', { channel: channel.id })}>
        {({ items: types }) =>
          id === null ? (
            <Editor channel={channel.id} types={types} editable />
          ) : (
            <Stored channel={channel} types={types} id={id} />
          )
        }
      </Loaded>
    </>
  );
}

function Stored({ id, ...props }: Props & { id: string }): ReactNode {
  const query = useRead('automation_get', { channel: props.channel.id, automation: id }, { live: true });
  // What the cache has from an earlier visit may be old, and the editor starts from what it is first given.
  return (
    <Loaded query={{ ...query, isPending: !query.isFetchedAfterMount }}>
      {(saved) => <Opened {...props} saved={saved} />}
    </Loaded>
  );
}

function Opened({ channel, types, saved }: Props & { saved: Output<'automation_get'> }): ReactNode {
  const [round, setRound] = useState(0);
  return (
    <>
      {saved.extension !== null && (
        <Alert>This is part of an extension. Change it there, by its settings.</Alert>
      )}
      <Editor
        key={round}
        onDiscard={() => {
          setRound(round + 1);
        }}
        channel={channel.id}
        types={types}
        saved={saved}
        editable={mayChange(channel, saved) && saved.extension === null}
      />
      <Section title="State and runs">
        <AutomationCard channel={channel} automation={saved} inEditor />
      </Section>
    </>
  );
}
