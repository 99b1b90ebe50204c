import { Alert, Group, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { PageHeading } from '@stagedoor/kit/headings';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Verification } from '../apps/verification';
import type { Offer } from './choice';

export function Introduction({
  offer: { appName, verifiedAs, returnsTo, local },
}: {
  offer: Offer;
}): ReactNode {
  return (
    <>
      <PageHeading
        title={
          <>
            <Claim>{appName}</Claim> wants to connect
          </>
        }
      />
      <Group gap="xs">
        <Verification verifiedAs={verifiedAs} />
        <Text size="sm">
          Your answer returns to <b>{returnsTo}</b>
        </Text>
      </Group>
      {(verifiedAs === null || local) && (
        <Alert color="orange" role="note" icon={<IconAlertTriangle aria-hidden />}>
          {verifiedAs === null && 'Nobody has checked who made this app, and its name is its own claim. '}
          {local && 'It returns only to this computer, where any program could pose as it. '}
          Allow it only if you have just started this yourself.
        </Alert>
      )}
    </>
  );
}
