import { Alert, Button, Group, Modal, Stack, Text } from '@mantine/core';

import { attempt } from '@stagedoor/browser-kit/attempt';
import { useSeen } from '@stagedoor/browser-kit/use-seen';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { type ReactNode } from 'react';
import { approve, dismiss, waiting, type Access, type Request } from '../access/access';
import { access, putOff } from '../access/stores';
import { CallerName } from './caller-name';

function later({ id }: Request): Promise<unknown> {
  return putOff.update((ids) => [...ids, id]);
}

export function Answers({
  request,
  enabled,
  children,
}: {
  request: Request;
  enabled: boolean;
  children?: ReactNode;
}): ReactNode {
  const seen = useSeen();
  return (
    <Group gap="xs">
      <Button
        size="xs"
        disabled={!seen}
        onClick={attempt(() => access.update((now) => approve(now, request)))}
      >
        {enabled ? 'Approve' : 'Turn on Agent access and approve'}
      </Button>
      <Button
        size="xs"
        variant="default"
        onClick={attempt(() => access.update((now) => dismiss(now, request.id, Date.now())))}
      >
        Dismiss
      </Button>
      {children}
    </Group>
  );
}

export function Namesake({ request, policy }: { request: Request; policy: Access }): ReactNode {
  return (
    policy.allowed.some(
      ({ name }) => name !== undefined && name.toLowerCase() === request.name?.toLowerCase(),
    ) && (
      <Alert color="orange" mt="xs">
        An extension that you have allowed has this name too. This is another one.
      </Alert>
    )
  );
}

/** Interrupts with the oldest request, so that a newcomer cannot take its place. Nothing does while Agent access is off. */
export function RequestDialog(): ReactNode {
  const [policy, postponed] = [useWatched(access), useWatched(putOff)];
  const request =
    policy?.enabled && postponed ? waiting(policy).findLast(({ id }) => !postponed.includes(id)) : undefined;
  if (!policy || !request) return null;
  return (
    <Modal
      key={request.id}
      opened
      title="An extension asks for access"
      onClose={attempt(() => later(request))}
    >
      <Stack>
        <Text size="sm">
          <CallerName id={request.id} /> wants to {policy.allowWrites ? 'read and change' : 'read'} your
          scripts. Any extension can claim any name, so compare the ID with the one in its own settings.
        </Text>
        <Namesake request={request} policy={policy} />
        <Answers request={request} enabled>
          <Button size="xs" variant="default" onClick={attempt(() => later(request))}>
            Later
          </Button>
        </Answers>
      </Stack>
    </Modal>
  );
}
