'use client';

import { Button, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { EmailField, NewPasswordField } from '../display/fields';
import { OperationForm } from '../display/operation-form';
import { Lobby } from '../frame/lobby';

export function Reset(): ReactNode {
  const token = useSearchParams().get('token');
  return (
    <Lobby>
      <PageHeading title="Reset your password" />
      {token === null ? <AskForLink /> : <ChoosePassword token={token} />}
    </Lobby>
  );
}

function AskForLink(): ReactNode {
  const outcome = useRead('session_get', {}).data?.mail
    ? 'If that is an account’s verified address, a link is on its way. If none comes, ask the admin for one.'
    : 'This server sends no mail. If that is an account’s address, the admin can now see a link: ask them for it.';
  return (
    <OperationForm
      operation="password_forgot"
      input={(field) => ({ email: field('email') })}
      submit="Ask for a link"
      result={() => <Text role="status">{outcome}</Text>}
    >
      <EmailField autoFocus />
    </OperationForm>
  );
}

function ChoosePassword({ token }: { token: string }): ReactNode {
  const done = (
    <>
      <Text role="status">Your password is changed.</Text>
      <Button component={Link} href={pages.home}>
        Sign in
      </Button>
    </>
  );
  return (
    <OperationForm
      operation="password_reset"
      input={(field) => ({ token, password: field('password') })}
      submit="Reset password"
      result={() => done}
    >
      <Text size="sm">
        This signs every device out, disconnects every app and switches off their automations.
      </Text>
      <NewPasswordField label="New password" autoFocus />
    </OperationForm>
  );
}
