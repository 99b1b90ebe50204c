'use client';

import { Anchor, Button, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { Claim } from '@stagedoor/kit/claim';
import { PageHeading } from '@stagedoor/kit/headings';
import { useMutation, useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { call, type Input, type Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { EmailField, Field, NewPasswordField } from '../display/fields';
import { Form } from '../display/form';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { Lobby } from '../frame/lobby';
import { PlatformButtons } from './platform';
import { SignedIn } from './signed-in';
import { SignedInAs } from './signed-in-as';

type Invitation = Output<'invitation_get'> & { token: string };

export function Join(): ReactNode {
  const token = useSearchParams().get('token');
  return token === null ? <OpenSignUp /> : <Invited token={token} />;
}

function Invited({ token }: { token: string }): ReactNode {
  const [hasAccount, { open }] = useDisclosure();
  const signedIn = Boolean(useRead('session_get', {}).data?.person);
  // Read once: accepting uses it up, and it must not turn into an error on the way out.
  const invitation = useQuery({
    queryKey: ['invitation', token],
    queryFn: async () => ({ ...(await call('invitation_get', { token })), token }),
    staleTime: 'static',
  });
  if (!invitation.data)
    return (
      <Lobby>
        <PageHeading title="Your invitation" />
        <Loaded query={invitation}>{() => null}</Loaded>
      </Lobby>
    );
  if (signedIn || hasAccount) {
    return (
      <SignedIn purpose="Sign in to accept the invitation.">
        <Lobby>
          <Accept invitation={invitation.data} />
          <SignedInAs />
        </Lobby>
      </SignedIn>
    );
  }
  return (
    <Lobby>
      <Heading invitation={invitation.data} />
      <NewAccount invitation={invitation.data} />
      <Anchor component="button" size="sm" onClick={open}>
        I have an account already
      </Anchor>
    </Lobby>
  );
}

function Heading({ invitation: { seat } }: { invitation: Invitation }): ReactNode {
  if (!seat) return <PageHeading title="Create your account" />;
  return (
    <PageHeading
      title={
        <>
          Join <Claim>{seat.channelName}</Claim>
        </>
      }
    >
      <Claim>{seat.inviter}</Claim> invites you, as {seat.roleTitle}.
    </PageHeading>
  );
}

function goTo({ channel }: { channel: string | null }): void {
  location.assign(channel === null ? pages.home : pages.channel(channel));
}

function Accept({ invitation }: { invitation: Invitation }): ReactNode {
  if (!invitation.seat)
    return (
      <>
        <PageHeading title="You have an account already" />
        <Button component={Link} href={pages.home}>
          Go to the dashboard
        </Button>
      </>
    );
  return (
    <OperationForm
      operation="invitation_accept"
      input={() => ({ token: invitation.token })}
      submit="Join the channel"
      onDone={goTo}
    >
      <Heading invitation={invitation} />
    </OperationForm>
  );
}

function NewAccount({ invitation }: { invitation?: Invitation }): ReactNode {
  const create = useMutation({
    mutationFn: (input: Input<'account_create'>) => call('account_create', input),
    onSuccess: goTo,
  });
  return (
    <>
      <Form
        onSubmit={(field) => {
          create.mutate({
            invitation: invitation?.token,
            name: field('name'),
            email: field('email'),
            password: field('password'),
          });
        }}
      >
        <Field name="name" label="Your name" autoComplete="name" autoFocus />
        <EmailField defaultValue={invitation?.email ?? ''} readOnly={Boolean(invitation?.email)} />
        <NewPasswordField />
        <Failure error={create.error} />
        <Button type="submit" loading={create.isPending || create.isSuccess}>
          Create account
        </Button>
      </Form>
      <PlatformButtons verb="Continue with" errand={{ purpose: 'sign_in', invitation: invitation?.token }} />
    </>
  );
}

function OpenSignUp(): ReactNode {
  return (
    <Lobby>
      <PageHeading title="Create your account" />
      <Loaded query={useRead('session_get', {})}>
        {({ openSignUp, mail, person }) => {
          if (person)
            return (
              <Button component={Link} href={pages.home}>
                Go to the dashboard
              </Button>
            );
          if (!openSignUp)
            return <Text>Sign-up here is by invitation. Ask a channel’s owner or the admin for one.</Text>;
          if (!mail) return <NewAccount />;
          return (
            <>
              <OperationForm
                operation="sign_up_request"
                input={(field) => ({ email: field('email') })}
                submit="Send me a link"
                result={() => <Text role="status">Check your mail, and open the link in it.</Text>}
              >
                <EmailField autoFocus />
              </OperationForm>
              <PlatformButtons verb="Continue with" errand={{ purpose: 'sign_in' }} />
            </>
          );
        }}
      </Loaded>
    </Lobby>
  );
}
