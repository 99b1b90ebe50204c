import { Badge, Box, Checkbox, Code, Group, List, Text } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { counted } from '../display/counted';
import { SelectAll } from '../display/select-all';
import type { ChoicesProps } from './channel-choices';
import { withGroupByHand, withGroups, type Offer, type OfferedGroup } from './choice';

interface Props extends ChoicesProps {
  readonly title: string;
  readonly what: string;
  readonly groups: readonly OfferedGroup[];
}

export function GroupChoices({ title, what, groups, offer, choice, onChange }: Props): ReactNode {
  const ticked = ({ name }: OfferedGroup): boolean => choice.groups.includes(name);
  const all = (
    <SelectAll
      what={what}
      ticks={groups.map(ticked)}
      onChange={(on) => {
        onChange(withGroups(choice, groups, on));
      }}
    />
  );
  return (
    <Section title={title} action={all}>
      <div className="rows">
        {groups.map((group) => (
          <div key={group.name}>
            <Group justify="space-between" align="flex-start" wrap="nowrap">
              <Checkbox
                label={group.title}
                description={group.summary}
                checked={ticked(group)}
                onChange={({ currentTarget }) => {
                  onChange(withGroupByHand(choice, offer, group, currentTarget.checked));
                }}
              />
              {group.requested && <Badge color="gray">Asked for</Badge>}
            </Group>
            <Box pl={32}>
              <Tools tools={group.tools} />
            </Box>
          </div>
        ))}
      </div>
    </Section>
  );
}

export function Tools({ tools }: { tools: Offer['alwaysTools'] }): ReactNode {
  return (
    <Text component="details" size="xs">
      <Text component="summary" inherit c="var(--mantine-color-anchor)" py={4} style={{ cursor: 'pointer' }}>
        {counted(tools.length, 'tool')}
      </Text>
      <List size="xs" spacing={2}>
        {tools.map(({ name, title }) => (
          <List.Item key={name}>
            {title} <Code>{name}</Code>
          </List.Item>
        ))}
      </List>
    </Text>
  );
}
