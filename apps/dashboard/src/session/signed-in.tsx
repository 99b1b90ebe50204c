import { Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import { call, type Output } from '../api/client';
import { useRead } from '../api/hooks';
import { announceFailure } from '../display/failure';
import { Loaded } from '../display/loaded';
import { Lobby } from '../frame/lobby';
import { SignIn } from './sign-in';

type Person = NonNullable<Output<'session_get'>['person']>;

const SignedInPerson = createContext<Person | undefined>(undefined);

export function useSignedIn(): Person {
  const person = use(SignedInPerson);
  if (!person) throw new Error('This needs <SignedIn> around it.');
  return person;
}

/** The page is loaded afresh, so that nothing of this person's stays in its memory. */
export function useSignOut(): () => void {
  const { mutate } = useMutation({
    mutationFn: () => call('session_end', {}),
    onError: announceFailure,
    onSuccess: () => {
      location.reload();
    },
  });
  return () => {
    mutate();
  };
}

/** Asks for sign-in in the page's own place, so there is no address to return to and none to forge. */
export function SignedIn({ purpose, children }: { purpose?: string; children: ReactNode }): ReactNode {
  const session = useRead('session_get', {});
  const person = session.data?.person;
  if (person) return <SignedInPerson value={person}>{children}</SignedInPerson>;
  if (session.isPending) return null;
  return (
    <Lobby>
      <Loaded query={session}>{({ setUp }) => (setUp ? <SignIn purpose={purpose} /> : <NotSetUp />)}</Loaded>
    </Lobby>
  );
}

function NotSetUp(): ReactNode {
  return (
    <>
      <Title order={1}>Not set up yet</Title>
      <Text>
        To create the first account, open the link that Stagedoor printed in its terminal when it started.
      </Text>
    </>
  );
}
