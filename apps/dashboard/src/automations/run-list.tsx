import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';

type Run = Item<'automation_runs'>;
type Step = Run['steps'][number];

const STATUSES: Record<Step['status'], { label: string; color: string }> = {
  running: { label: 'Running', color: 'blue' },
  waiting: { label: 'Waiting', color: 'blue' },
  succeeded: { label: 'Succeeded', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  unknown: { label: 'Unknown', color: 'yellow' },
  skipped: { label: 'Skipped', color: 'orange' },
  stopped: { label: 'Stopped', color: 'gray' },
  left_out: { label: 'Left out', color: 'gray' },
  not_reached: { label: 'Not reached', color: 'gray' },
};

const CAUSES: Record<Run['cause'], string> = {
  timer: 'by its timer',
  manual: 'by hand',
  event: 'by an event',
  chat: 'by chat',
  automation: 'by another automation',
};

export function RunList({ which }: { which: Input<'automation_get'> }): ReactNode {
  const empty = <Empty title="No runs yet">Wait for its trigger, or press Run now.</Empty>;
  return (
    <Listed list={useList('automation_runs', { ...which, limit: 5 }, { live: true })} empty={empty}>
      {(runs) => <Runs runs={runs} />}
    </Listed>
  );
}

export function Runs({ runs }: { runs: Run[] }): ReactNode {
  return (
    <div className="rows" role="list" aria-label="Runs">
      {runs.map((run) => (
        <RunLine key={run.id} run={run} />
      ))}
    </div>
  );
}

export function StepLine({
  step: { node, status, detail },
  children,
}: {
  step: Step;
  children?: ReactNode;
}): ReactNode {
  const { label, color } = STATUSES[status];
  return (
    <Text size="xs" c="dimmed" component="div">
      <Code>{node}</Code>{' '}
      {(status !== 'succeeded' || detail === null) && (
        <Text
          span
          inherit
          fw={600}
          c={status === 'succeeded' ? undefined : `var(--mantine-color-${color}-light-color)`}
        >
          {status === 'succeeded' ? 'Done' : label}.{' '}
        </Text>
      )}
      {detail} {children}
    </Text>
  );
}

function RunLine({
  run: { status, cause, test, reason, startedAt, steps, untrusted },
}: {
  run: Run;
}): ReactNode {
  const { user, message } = untrusted ?? {};
  return (
    <Group role="listitem" justify="space-between" align="flex-start" wrap="nowrap">
      <Stack gap={2}>
        <Text size="sm">
          Started {test ? 'by a test' : CAUSES[cause]} <When at={startedAt} />
          {typeof user === 'string' && (
            <>
              , from <Claim>{user}</Claim>
            </>
          )}
          {typeof message === 'string' && (
            <>
              : <Claim>{message}</Claim>
            </>
          )}
        </Text>
        {steps.map((step) => (
          <StepLine key={step.node} step={step} />
        ))}
        {reason !== null && !steps.some(({ detail }) => detail === reason) && (
          <Text size="xs" c="dimmed">
            {reason}
          </Text>
        )}
      </Stack>
      <Badge color={STATUSES[status].color}>{STATUSES[status].label}</Badge>
    </Group>
  );
}
