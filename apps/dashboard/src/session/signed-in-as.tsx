import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSignOut } from './sign-out';
import { useSignedIn } from './signed-in';

export function SignedInAs(): ReactNode {
  const { email, name } = useSignedIn();
  return (
    <Text size="xs" c="dimmed" ta="center">
      Signed in as {email ?? name}.{' '}
      <Anchor component="button" inherit underline="always" onClick={useSignOut()}>
        Not you?
      </Anchor>
    </Text>
  );
}
