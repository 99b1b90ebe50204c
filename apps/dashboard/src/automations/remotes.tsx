import { Badge, Text } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useRead } from '../api/hooks';
import { Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field, PasswordField } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { PRIVATE_ADDRESSES } from '../platforms/names';

type Remote = Item<'remote_list'>;

const STEPS: Record<Remote['remote'], string> = {
  obs: 'In OBS, open Tools → WebSocket Server Settings, enable the server, and press Show Connect Info.',
  streamerbot:
    'In Streamer.bot, open Servers/Clients → WebSocket Server and start it, with the endpoint “/”.',
};

export function Remotes({ channel: { id: channel, rights } }: { channel: Item<'channel_list'> }): ReactNode {
  return (
    <Section title="OBS and Streamer.bot">
      <Text size="sm" c="dimmed">
        The channel’s owner connects them. Stagedoor’s server makes the connection, so it must be able to
        reach the computer that they run on.
      </Text>
      <Loaded query={useRead('remote_list', { channel })}>
        {({ items }) => (
          <Rows label="Programs">
            {items.map((one) => (
              <Row key={one.remote} title={one.title} detail={one.place}>
                {one.connected ? (
                  <Badge color="teal">Set up</Badge>
                ) : (
                  <Badge color="gray">Not connected</Badge>
                )}
                {rights.includes('channel:own') && <Controls channel={channel} program={one} />}
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function Controls({
  channel,
  program: { remote, title, usualPort, connected },
}: {
  channel: string;
  program: Remote;
}): ReactNode {
  return (
    <>
      <DialogButton label={connected ? 'Change' : `Connect ${title}`} title={`Connect ${title}`}>
        {(close) => (
          <OperationForm
            operation="remote_connect"
            input={(field) => ({
              channel,
              remote,
              host: field('host'),
              port: Number(field('port')),
              password: field('password'),
            })}
            submit="Connect"
            onDone={close}
          >
            <Text size="sm">{STEPS[remote]}</Text>
            <Field
              name="host"
              label="Host"
              placeholder="localhost"
              description={`As the server reaches it, not your browser. ${PRIVATE_ADDRESSES}`}
              autoCapitalize="none"
            />
            <Field name="port" label="Port" type="number" defaultValue={usualPort} />
            <PasswordField
              description="If it has one. It is never shown again."
              required={false}
              autoComplete="off"
            />
          </OperationForm>
        )}
      </DialogButton>
      {connected && (
        <Confirmed
          operation="remote_disconnect"
          input={{ channel, remote }}
          label="Disconnect"
          done={`${title} was disconnected.`}
        >
          Stagedoor will forget its address and password. Nodes that use {title} will fail.
        </Confirmed>
      )}
    </>
  );
}
