import { Text, Title } from '@mantine/core';
import { createContext, use, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { Lobby } from '../frame/lobby';
import { ProofProvider } from './proof-dialog';
import { SignIn } from './sign-in';

type Person = NonNullable<Output<'session_get'>['person']>;

const SignedInPerson = createContext<Person | undefined>(undefined);

export function useSignedIn(): Person {
  const person = use(SignedInPerson);
  if (!person) throw new Error('This needs <SignedIn> around it.');
  return person;
}

/** Asks for sign-in in the page's own place, so there is no address to return to and none to forge. */
export function SignedIn({ purpose, children }: { purpose?: string; children: ReactNode }): ReactNode {
  const session = useRead('session_get', {});
  const person = session.data?.person;
  if (person)
    return (
      <SignedInPerson value={person}>
        <ProofProvider>{children}</ProofProvider>
      </SignedInPerson>
    );
  if (session.isPending) return null;
  return (
    <Lobby>
      <Loaded query={session}>
        {(state) => (state.setUp ? <SignIn session={state} purpose={purpose} /> : <NotSetUp />)}
      </Loaded>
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
