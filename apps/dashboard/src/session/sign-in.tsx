import { Button, PasswordInput, TextInput } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, type Input } from '../api/client';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { PageHeading } from '../display/headings';

export function SignIn({ purpose }: { purpose?: string }): ReactNode {
  const queries = useQueryClient();
  const start = useMutation({
    mutationFn: (input: Input<'session_start'>) => call('session_start', input),
    // What is cached may be from someone whose session ran out in this tab.
    onSuccess: () => queries.resetQueries(),
  });
  return (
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
  );
}

/** Not `type="email"`, which refuses or rewrites addresses that are not ASCII. */
export function EmailField({ autoFocus = false }: { autoFocus?: boolean }): ReactNode {
  return (
    <TextInput
      name="email"
      label="Email"
      inputMode="email"
      autoComplete="username"
      autoCapitalize="none"
      required
      withAsterisk={false}
      autoFocus={autoFocus}
    />
  );
}

export function PasswordField({
  label = 'Password',
  description,
}: {
  label?: string;
  description?: string;
}): ReactNode {
  return (
    <PasswordInput
      name="password"
      label={label}
      description={description}
      autoComplete="current-password"
      required
      withAsterisk={false}
      data-autofocus
    />
  );
}
