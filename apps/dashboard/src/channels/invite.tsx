import { Stack, Text } from '@mantine/core';
import { Copyable } from '@stagedoor/kit/copyable';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { EmailField } from '../display/fields';

export function InvitationResult({ link }: { link: string | null }): ReactNode {
  if (link === null) return <Text role="status">The invitation is on its way.</Text>;
  return (
    <Stack>
      <Text size="sm">Pass this link on. It works once, within a week, and is shown only now.</Text>
      <Copyable text={link} label="the invitation link" />
    </Stack>
  );
}

/** Only where the server sends mail. */
export function InviteeField(): ReactNode {
  return (
    useRead('session_get', {}).data?.mail && (
      <EmailField required={false} autoComplete="off" description="Leave it empty to get a link instead." />
    )
  );
}
