import { Button, Center, Group, Modal, Stack, Text } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useMutation } from '@tanstack/react-query';
import { QRCodeSVG } from 'qrcode.react';
import { useState, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useCommand } from '../api/hooks';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';
import { CodeField, Field } from '../display/fields';
import { Form } from '../display/form';
import { OperationForm } from '../display/operation-form';
import { createPasskey } from '../session/passkey';

type ShowCodes = (output: { recoveryCodes: string[] }) => void;

export function TwoFactor({
  account: { factors, recoveryCodes },
}: {
  account: Output<'account_get'>;
}): ReactNode {
  const [codes, setCodes] = useState<string[]>([]);
  const show: ShowCodes = (output) => {
    setCodes(output.recoveryCodes);
  };
  const hide = (): void => {
    setCodes([]);
  };
  const add = (
    <Group gap="xs">
      <DialogButton label="Add a passkey">
        {(close) => (
          <NewPasskey
            onAdded={(output) => {
              close();
              show(output);
            }}
          />
        )}
      </DialogButton>
      {!factors.some(({ kind }) => kind === 'authenticator') && <NewAuthenticator onAdded={show} />}
    </Group>
  );
  return (
    <Section title="Two-factor sign-in" action={add}>
      {factors.length === 0 ? (
        <Empty title="Two-factor is off">
          Add a passkey or an authenticator app, and your password alone opens nothing.
        </Empty>
      ) : (
        <Rows label="Second factors">
          {factors.map(({ id, kind, name }) => (
            <Row key={id} title={name} detail={kind === 'passkey' && 'Passkey'}>
              <Confirmed
                operation="factor_remove"
                input={{ factor: id }}
                label="Remove"
                done={`${name} is removed.`}
              >
                {factors.length === 1
                  ? 'It is your last second factor, so this turns two-factor off.'
                  : `${name} will no longer sign you in.`}
              </Confirmed>
            </Row>
          ))}
          <Row title="Recovery codes" detail={`${recoveryCodes} left`}>
            <Confirmed
              operation="recovery_codes_renew"
              input={{}}
              label="Get new codes"
              onDone={show}
              harmless
            >
              The ones that you have will stop working.
            </Confirmed>
          </Row>
        </Rows>
      )}
      <Modal opened={codes.length > 0} onClose={hide} title="Your recovery codes" closeOnClickOutside={false}>
        <Stack>
          <Text size="sm">
            Each signs you in once if you lose your second factor. Keep them safe: they are shown only now.
          </Text>
          <Copyable text={codes.join('\n')} label="the recovery codes" />
          <Button onClick={hide}>I have saved them</Button>
        </Stack>
      </Modal>
    </Section>
  );
}

function NewPasskey({ onAdded }: { onAdded: ShowCodes }): ReactNode {
  const begin = useCommand('passkey_begin');
  const add = useCommand('passkey_add');
  const enrol = useMutation({
    mutationFn: async (name: string) =>
      add.mutateAsync({ name, passkey: await createPasskey((await begin.mutateAsync({})).options) }),
    onSuccess: onAdded,
  });
  return (
    <Form
      onSubmit={(field) => {
        enrol.mutate(field('name'));
      }}
    >
      <Field name="name" label="Name it" defaultValue="My passkey" data-autofocus />
      <Failure error={enrol.error} />
      <Button type="submit" loading={enrol.isPending}>
        Create passkey
      </Button>
    </Form>
  );
}

function NewAuthenticator({ onAdded }: { onAdded: ShowCodes }): ReactNode {
  const [begun, setBegun] = useState<Output<'authenticator_begin'>>();
  return (
    <>
      <Action operation="authenticator_begin" input={{}} label="Add an authenticator app" onDone={setBegun} />
      <Modal
        opened={begun !== undefined}
        onClose={() => {
          setBegun(undefined);
        }}
        title="Add an authenticator app"
      >
        {begun && (
          <OperationForm
            operation="authenticator_add"
            input={(field) => ({ ticket: begun.ticket, code: field('code') })}
            submit="Add"
            onDone={onAdded}
          >
            <Text size="sm">Scan this with the app, or type in the key.</Text>
            <Center>
              <QRCodeSVG value={begun.uri} size={200} marginSize={4} title="QR code" />
            </Center>
            <Copyable text={begun.secret} label="the key" />
            <CodeField description="The six digits that the app shows." inputMode="numeric" data-autofocus />
          </OperationForm>
        )}
      </Modal>
    </>
  );
}
