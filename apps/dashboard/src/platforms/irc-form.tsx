import { Checkbox, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Field, PasswordField } from '../display/fields';
import { OperationForm } from '../display/operation-form';
import { PRIVATE_ADDRESSES } from './names';

export function IrcForm({ channel, onDone }: { channel: string; onDone: () => void }): ReactNode {
  const [tls, setTls] = useInputState(true);
  const usualPort = tls ? 6697 : 6667;
  return (
    <OperationForm
      operation="platform_connect_irc"
      input={(field) => ({
        channel,
        tls,
        host: field('host'),
        port: Number(field('port') || usualPort),
        nick: field('nick'),
        room: field('room'),
        account: field('account').trim() || undefined,
        password: field('password'),
      })}
      submit="Connect"
      onDone={onDone}
    >
      <Field
        name="host"
        label="Server"
        placeholder="irc.example.com"
        description={PRIVATE_ADDRESSES}
        autoCapitalize="none"
      />
      <Checkbox label="Use TLS" checked={tls} onChange={setTls} />
      <Field name="port" label="Port" type="number" placeholder={String(usualPort)} required={false} />
      <Field name="nick" label="Nick" defaultValue="Stagedoor" autoCapitalize="none" />
      <Field name="room" label="Room" placeholder="#stream" autoCapitalize="none" />
      <Field
        name="account"
        label="Account"
        description="Optional. For signing in with SASL."
        required={false}
        autoComplete="off"
      />
      <PasswordField
        description="Optional. The account’s, or else the server’s. It is never shown again."
        required={false}
        autoComplete="off"
      />
      <Text size="sm">To ban and time out, the nick must be an operator of the room.</Text>
    </OperationForm>
  );
}
