'use client';

import { Badge, Button, Card, Code, Group, Stack, Text, Title } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { pages } from '@stagedoor/kernel/pages';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { PageHeading } from '@stagedoor/kit/headings';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand, useList } from '../api/hooks';
import { announceFailure } from '../display/failure';
import { Listed } from '../display/loaded';

/** Characters that cannot be seen, or that reorder others, are spelt out as JSON would escape them. */
function exactly(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\p{Default_Ignorable_Code_Point}\u007f-\u009f\u2028\u2029]/gu,
    (hidden) =>
      hidden
        .split('')
        .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
        .join(''),
  );
}

export function Approvals(): ReactNode {
  const empty = (
    <Empty title="Nothing waits for you">
      To be asked before an app writes, set “Ask me first” on its card under AI & MCP.
    </Empty>
  );
  return (
    <Stack gap="lg">
      <PageHeading title="Approvals" />
      <Listed list={useList('approval_list', { limit: 200 }, { live: true })} empty={empty}>
        {/* The oldest first, so that a new call never slides under a finger. */}
        {(calls) => calls.toReversed().map((one) => <Call key={one.id} call={one} />)}
      </Listed>
    </Stack>
  );
}

function Call({
  call: { id, appName, channelName, tool, title, highRisk, arguments: given, lapsesAt },
}: {
  call: Item<'approval_list'>;
}): ReactNode {
  const answer = useCommand('approval_answer');
  const button = (label: string, approve: boolean, done: string): ReactNode => (
    <Button
      variant={approve ? 'filled' : 'default'}
      loading={answer.isPending && answer.variables.approve === approve}
      onClick={() =>
        void answer
          .mutateAsync({ approval: id, approve })
          .then(() => notifications.show({ message: done }), announceFailure)
      }
    >
      {label}
    </Button>
  );
  return (
    <Card component="article" aria-label={title ?? tool}>
      <Stack gap="sm">
        <div>
          <Group gap="xs">
            <Title order={2}>{title ?? <Claim>{tool}</Claim>}</Title>
            {highRisk && <Badge color="red">High risk</Badge>}
          </Group>
          <Text size="sm" c="dimmed">
            <Claim>{appName}</Claim> wants to call <Code>{tool}</Code>
            {channelName !== null && ` in ${channelName}`}. This lapses <When at={lapsesAt} />.
          </Text>
        </div>
        <Code block style={{ whiteSpace: 'pre-wrap' }}>
          {exactly(given)}
        </Code>
        <Group grow>
          {button('Deny', false, 'Denied.')}
          {button('Approve', true, 'Approved. If the app has stopped waiting, ask it to try again.')}
        </Group>
      </Stack>
    </Card>
  );
}

/** In the header, while any call waits. */
export function Waiting(): ReactNode {
  const { data = [] } = useList('approval_list', { limit: 200 }, { live: true });
  return (
    data.length > 0 && (
      <Button
        component={Link}
        href={pages.approvals}
        size="compact-sm"
        aria-label={`${data.length} to approve`}
      >
        {data.length}
        <Text span inherit visibleFrom="xs">
          &nbsp;to approve
        </Text>
      </Button>
    )
  );
}
