import { Badge, Card, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useList } from '../api/hooks';
import { Claim } from '../display/claim';
import { Empty, Listed } from '../display/loaded';
import { When } from '../display/time';

type Activity = Item<'activity_list'>;

const OUTCOMES: Record<Activity['outcome'], { label: string; color: string }> = {
  ok: { label: 'Done', color: 'teal' },
  refused: { label: 'Refused', color: 'orange' },
  failed: { label: 'Failed', color: 'red' },
  unknown: { label: 'Unknown', color: 'yellow' },
  pending: { label: 'Under way', color: 'blue' },
};

const REASONS: Record<string, string | undefined> = {
  right_not_granted: 'The app was not given that right or source.',
  role_lacks_right: 'Your role lacks that right.',
  feature_off: 'The feature or the source is off.',
  write_switch_off: 'Write & change is off.',
  channel_not_found: 'The channel is not one that it may reach.',
  rate_limited: 'It made too many calls.',
  connection_ended: 'The connection had ended.',
  invalid_input: 'Its input was not valid.',
  not_found: 'What it named does not exist.',
  conflict: 'It did not fit the present state.',
  left_out_of_test: 'It was left out of a test.',
  unknown_tool: 'There is no such tool.',
};

export function ActivityList({ filter }: { filter: Input<'activity_list'> }): ReactNode {
  const empty = (
    <Empty title="Nothing yet">
      Ask an assistant to list your channels. Each call shows here as it happens.
    </Empty>
  );
  return (
    <Listed list={useList('activity_list', filter, { live: true })} empty={empty}>
      {(calls) => (
        <Card py={4}>
          <div className="rows" role="list" aria-label="Activity">
            {calls.map((one) => (
              <ActivityLine key={one.id} activity={one} />
            ))}
          </div>
        </Card>
      )}
    </Listed>
  );
}

function ActivityLine({ activity }: { activity: Activity }): ReactNode {
  const { title, tool, outcome, code, by, appName, channelName, at } = activity;
  return (
    <Group role="listitem" justify="space-between" wrap="nowrap">
      <div>
        <Text size="sm" fw={500} title={tool}>
          {title ?? <Claim>{tool}</Claim>}
        </Text>
        <Text size="xs" c="dimmed">
          {by === 'automation' && (appName === null ? 'Your automation' : 'An automation of ')}
          {by === 'bot' && (appName === null ? 'Your bot rule' : 'A bot rule of ')}
          {appName !== null && <Claim>{appName}</Claim>}
          {channelName !== null && ` in ${channelName}`} · <When at={at} />
          {code !== null && ` · ${REASONS[code] ?? code}`}
        </Text>
      </div>
      <Badge color={OUTCOMES[outcome].color}>{OUTCOMES[outcome].label}</Badge>
    </Group>
  );
}
