import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useList } from '../api/hooks';
import { Empty, Listed } from '../display/loaded';
import { When } from '../display/time';

type Run = Item<'automation_runs'>;

const STATUSES: Record<Run['steps'][number]['status'], { label: string; color: string }> = {
  running: { label: 'Running', color: 'blue' },
  waiting: { label: 'Waiting', color: 'blue' },
  succeeded: { label: 'Succeeded', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  unknown: { label: 'Unknown', color: 'yellow' },
  skipped: { label: 'Skipped', color: 'orange' },
  stopped: { label: 'Stopped', color: 'gray' },
  left_out: { label: 'Left out', color: 'gray' },
};

const CAUSES: Record<Run['cause'], string> = {
  timer: 'by its timer',
  manual: 'by hand',
  event: 'by an event',
};

export function RunList({ which }: { which: Input<'automation_get'> }): ReactNode {
  const empty = <Empty title="No runs yet">Wait for its trigger, or press Run now.</Empty>;
  return (
    <Listed list={useList('automation_runs', { ...which, limit: 5 }, { live: true })} empty={empty}>
      {(runs) => (
        <div className="rows" role="list" aria-label="Runs">
          {runs.map((run) => (
            <RunLine key={run.id} run={run} />
          ))}
        </div>
      )}
    </Listed>
  );
}

function RunLine({ run: { status, cause, test, reason, startedAt, steps } }: { run: Run }): ReactNode {
  const telling = steps.filter((step) => step.detail !== null || step.status !== 'succeeded');
  return (
    <Group role="listitem" justify="space-between" align="flex-start" wrap="nowrap">
      <Stack gap={2}>
        <Text size="sm">
          Started {test ? 'by a test' : CAUSES[cause]} <When at={startedAt} />
        </Text>
        {telling.map((step) => (
          <Text key={step.node} size="xs" c="dimmed">
            <Code>{step.node}</Code> {step.detail ?? STATUSES[step.status].label}
          </Text>
        ))}
        {reason !== null && !telling.some(({ detail }) => detail === reason) && (
          <Text size="xs" c="dimmed">
            {reason}
          </Text>
        )}
      </Stack>
      <Badge color={STATUSES[status].color}>{STATUSES[status].label}</Badge>
    </Group>
  );
}
