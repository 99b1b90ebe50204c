import { Badge, Checkbox, Code, Group, List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ChoicesProps } from './channel-choices';
import type { Offer } from './choice';

export function GroupChoices({ offer, choice, onChange }: ChoicesProps): ReactNode {
  return (
    <div className="rows">
      {offer.groups.map(({ name, title, summary, kind, requested, tools }) => (
        <div key={name}>
          <Group justify="space-between" align="flex-start" wrap="nowrap">
            <Checkbox
              label={title}
              description={summary}
              checked={choice.groups.includes(name)}
              onChange={({ currentTarget }) => {
                const others = choice.groups.filter((group) => group !== name);
                onChange({ ...choice, groups: currentTarget.checked ? [...others, name] : others });
              }}
            />
            <Group gap={4} justify="flex-end" flex="none" maw={90}>
              {kind === 'high_risk' && <Badge color="red">High risk</Badge>}
              {requested && kind !== 'default' && <Badge color="gray">Asked for</Badge>}
            </Group>
          </Group>
          <Tools tools={tools} />
        </div>
      ))}
      <div>
        <Text size="xs" c="dimmed" pl={32}>
          Every app sees the names of the channels that you tick, and the accounts that you sign in with.
        </Text>
        <Tools tools={offer.alwaysTools} />
      </div>
    </div>
  );
}

function Tools({ tools }: { tools: Offer['alwaysTools'] }): ReactNode {
  return (
    <Text component="details" size="xs" pl={32} mt={4}>
      <Text component="summary" inherit c="var(--mantine-color-anchor)" style={{ cursor: 'pointer' }}>
        {tools.length} {tools.length === 1 ? 'tool' : 'tools'}
      </Text>
      <List size="xs" mt={4} spacing={2}>
        {tools.map(({ name, title }) => (
          <List.Item key={name}>
            {title} <Code>{name}</Code>
          </List.Item>
        ))}
      </List>
    </Text>
  );
}
