'use client';

import { Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import Link from 'next/link';
import { useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useCommand, useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { EmailField, Field, NewPasswordField } from '../display/fields';
import { Form } from '../display/form';
import { Loaded } from '../display/loaded';
import { Lobby } from '../frame/lobby';

export function Setup(): ReactNode {
  const token = useSearchParams().get('token') ?? '';
  const router = useRouter();
  const complete = useCommand('setup_complete');
  const busy = complete.isPending || complete.isSuccess;

  const form = (
    <Form
      onSubmit={(field) => {
        const details = { token, name: field('name'), email: field('email'), password: field('password') };
        complete.mutate(details, {
          onSuccess: () => {
            router.replace(pages.home);
          },
        });
      }}
    >
      <PageHeading title="Welcome">Create your account. You will be this Stagedoor’s admin.</PageHeading>
      <Field name="name" label="Your name" autoComplete="name" autoFocus />
      <EmailField />
      <NewPasswordField />
      <Failure error={complete.error} />
      <Button type="submit" loading={busy}>
        Create account
      </Button>
    </Form>
  );
  return (
    <Lobby>
      <Loaded query={useRead('session_get', {})}>{({ setUp }) => (setUp && !busy ? <Used /> : form)}</Loaded>
    </Lobby>
  );
}

function Used(): ReactNode {
  return (
    <>
      <PageHeading title="Already set up">This link has been used, and works only once.</PageHeading>
      <Button component={Link} href={pages.home}>
        Go to the dashboard
      </Button>
    </>
  );
}
