import { Text } from '@mantine/core';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Action } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { EmailField, Field, NewPasswordField } from '../display/fields';
import { OperationForm } from '../display/operation-form';

export function Profile({
  account: { name, email, emailVerified, hasPassword },
}: {
  account: Output<'account_get'>;
}): ReactNode {
  const sent = useRead('session_get', {}).data?.mail
    ? 'Open the link that was mailed to the address.'
    : 'This server sends no mail, so ask the admin for your link.';
  return (
    <Rows label="Profile">
      <Row title="Name" detail={name}>
        <DialogButton label="Change name">
          {(close) => (
            <OperationForm
              operation="account_rename"
              input={(field) => ({ name: field('name') })}
              submit="Save"
              onDone={close}
            >
              <Field name="name" label="Your name" defaultValue={name} data-autofocus />
            </OperationForm>
          )}
        </DialogButton>
      </Row>
      <Row
        title="Email"
        detail={email === null ? 'None yet' : `${email}${emailVerified ? '' : ', not verified'}`}
      >
        {email !== null && !emailVerified && (
          <Action operation="email_change" input={{ email }} label="Verify" done={sent} />
        )}
        <DialogButton label={email === null ? 'Add email' : 'Change email'}>
          {() => (
            <OperationForm
              operation="email_change"
              input={(field) => ({ email: field('email') })}
              submit="Send a link"
              result={() => <Text role="status">{sent} Until then, nothing changes.</Text>}
            >
              <EmailField label="New address" data-autofocus />
            </OperationForm>
          )}
        </DialogButton>
      </Row>
      {email !== null && (
        <Row title="Password" detail={hasPassword ? undefined : 'None yet'}>
          <DialogButton label={hasPassword ? 'Change password' : 'Add password'}>
            {() => (
              <OperationForm
                operation="password_change"
                input={(field) => ({ password: field('password') })}
                submit="Save"
                result={() => <Text role="status">Saved. Your other devices are signed out.</Text>}
              >
                <NewPasswordField label="New password" data-autofocus />
              </OperationForm>
            )}
          </DialogButton>
        </Row>
      )}
    </Rows>
  );
}
