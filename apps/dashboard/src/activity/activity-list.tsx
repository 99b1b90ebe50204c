import { Badge, Card, Group, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Input, Item } from '../api/client';
import { useList } from '../api/hooks';
import { Listed } from '../display/loaded';
import { OUTCOMES, REASONS } from './outcomes';

type Activity = Item<'activity_list'>;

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
