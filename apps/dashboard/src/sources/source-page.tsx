'use client';

import { Alert, Anchor, Card, Group, Stack, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Copyable } from '@stagedoor/kit/copyable';
import { PageHeading } from '@stagedoor/kit/headings';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import { useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Action, Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Loaded } from '../display/loaded';
import { SourceCredentials } from './source-forms';
import { SourceSignIn } from './source-return';
import { SourceTools } from './source-tools';
import { SourceBadges, STATUSES } from './status';

export function SourcePage(): ReactNode {
  const parameters = useSearchParams();
  const router = useRouter();
  const which = { channel: parameters.get('channel') ?? '', source: parameters.get('id') ?? '' };
  const list = pages.channel(which.channel, 'sources');
  return (
    <Stack gap="xl">
      <Loaded query={useRead('source_get', which, { live: true })}>
        {(source) => {
          const {
            namespace,
            place,
            stdio,
            enabled,
            status,
            detail,
            inspectedAt,
            signedIn,
            headerNames,
            tools,
          } = source;
          return (
            <>
              <PageHeading
                above={
                  <Anchor component={Link} href={list} inherit>
                    ‹ Sources
                  </Anchor>
                }
                title={namespace}
              />
              <Card>
                <Stack gap="sm">
                  <Group gap="xs">
                    <Text fw={600}>{place}</Text>
                    <SourceBadges source={source} />
                  </Group>
                  <Text size="sm" c="dimmed">
                    {status === 'ok' && `${detail} · `}Checked <When at={inspectedAt} />
                  </Text>
                  {status !== 'ok' && (
                    <Alert color="red">
                      {detail} {STATUSES[status].fix}
                    </Alert>
                  )}
                  <Group gap="xs">
                    {enabled && (
                      <Action
                        operation="source_disable"
                        input={which}
                        label="Switch off"
                        done="No app can use it now."
                      />
                    )}
                    {!enabled && status === 'ok' && (
                      <Action
                        operation="source_enable"
                        input={which}
                        label="Switch on"
                        done="It is on. Each person can now pick it for their apps."
                      />
                    )}
                    <Action operation="source_inspect" input={which} label="Check again" />
                    {!stdio && (signedIn !== null || status !== 'ok') && (
                      <SourceSignIn which={which} signedIn={signedIn === true} />
                    )}
                    {!stdio && (
                      <DialogButton label="Credentials">
                        {(close) => <SourceCredentials which={which} names={headerNames} onDone={close} />}
                      </DialogButton>
                    )}
                    <Confirmed
                      operation="source_remove"
                      input={which}
                      label="Remove"
                      done={`${namespace} was removed.`}
                      onDone={() => {
                        router.replace(list);
                      }}
                    >
                      Every app loses {namespace} at once. Its credentials and its tools’ classes are deleted.
                    </Confirmed>
                  </Group>
                  {enabled && (
                    <div>
                      <Text size="xs" c="dimmed" mb={4}>
                        Its tools are in each app’s one list, and also by themselves, under their own names,
                        at:
                      </Text>
                      <Copyable text={`${location.origin}/mcp/${namespace}`} label="its own address" />
                    </div>
                  )}
                </Stack>
              </Card>
              <SourceTools which={which} namespace={namespace} enabled={enabled} tools={tools} />
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}
