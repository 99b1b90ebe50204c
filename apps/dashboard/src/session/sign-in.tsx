import { Anchor, Button, Divider, Group } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { call, type Input, type Output } from '../api/client';
import { Failure } from '../display/failure';
import { CodeField, EmailField, PasswordField } from '../display/fields';
import { Form } from '../display/form';
import { PasskeyButton } from './passkey';
import { PlatformButtons } from './platform';
import { useSignOut } from './sign-out';

type Session = Output<'session_get'>;

export function SignIn({ session, purpose }: { session: Session; purpose?: string }): ReactNode {
  const queries = useQueryClient();
  // What is cached may be from someone whose session ran out in this tab.
  const onSuccess = (): Promise<void> => queries.resetQueries();
  const start = useMutation({
    mutationFn: (input: Input<'session_start'>) => call('session_start', input),
    onSuccess,
  });
  const finish = useMutation({ mutationFn: (code: string) => call('session_finish', { code }), onSuccess });
  const signOut = useSignOut();
  const passkey = (
    <PasskeyButton
      label="Sign in with a passkey"
      onAnswer={(answer) => call('session_finish', { passkey: answer }).then(onSuccess)}
    />
  );

  if (session.awaitsCode) {
    return (
      <>
        <Form
          onSubmit={(field) => {
            finish.mutate(field('code'));
          }}
        >
          <PageHeading title="One more step" />
          <CodeField autoFocus />
          <Failure error={finish.error} />
          <Button type="submit" loading={finish.isPending}>
            Continue
          </Button>
        </Form>
        {passkey}
        <Anchor component="button" size="sm" onClick={signOut}>
          Start again
        </Anchor>
      </>
    );
  }
  return (
    <>
      <Form
        onSubmit={(field) => {
          start.mutate({ email: field('email'), password: field('password') });
        }}
      >
        <PageHeading title="Sign in">{purpose}</PageHeading>
        <EmailField autoFocus />
        <PasswordField />
        <Failure error={start.error} />
        <Button type="submit" loading={start.isPending}>
          Sign in
        </Button>
      </Form>
      <Divider label="or" />
      {passkey}
      <PlatformButtons verb="Sign in with" errand={{ purpose: 'sign_in' }} />
      <Group justify="space-between">
        <Anchor component={Link} href={pages.forgotPassword} size="sm">
          Forgot your password?
        </Anchor>
        {session.openSignUp && (
          <Anchor component={Link} href={pages.join()} size="sm">
            Create an account
          </Anchor>
        )}
      </Group>
    </>
  );
}
