import { Alert, Badge, Group, List, Stack, Text } from '@mantine/core';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { abilitiesOf, runsInPage, type Ability, type Header } from '../script/header';
import type { Source } from '../script/script';

const POWERS: Partial<Record<Ability, string>> = {
  getValue: 'Read its own stored values',
  setValue: 'Store values',
  xmlhttpRequest: 'Make requests with your cookies',
  registerMenuCommand: 'Add commands to the popup',
};

function reachOf(header: Header): Record<string, readonly string[]> {
  const [places, abilities] = [[...header.match, ...header.include], abilitiesOf(header)];
  return {
    'Runs on': places.length > 0 ? places : ['Every page'],
    'But not on': [...header.excludeMatch, ...header.exclude],
    Can: [
      'Read and change those pages, as you',
      ...(header.noframes ? [] : ['Run in frames']),
      ...(runsInPage(header) ? ['Use the pages’ own scripts'] : []),
      ...new Set(abilities.flatMap((ability) => POWERS[ability] ?? [])),
    ],
    'Sends requests to': abilities.includes('xmlhttpRequest')
      ? header.connect.map((host) =>
          host === '*' ? 'Any site' : host === 'self' ? 'The page’s own site' : host,
        )
      : [],
    'Runs code from': header.require,
    'Loads files from': header.resource.map(({ url }) => url),
  };
}

/** Where a script runs and what it can do, with what has changed from `before` marked. */
export function Reach({ source, before }: { source: Source; before?: Header }): ReactNode {
  const earlier = reachOf(before ?? source.header);
  const rows = Object.entries(reachOf(source.header))
    .map(([title, now]) => ({ title, now, was: earlier[title] ?? [] }))
    .filter(({ now, was }) => now.length + was.length > 0);
  return (
    <Stack gap="sm">
      <Rows label="Its reach">
        {rows.map(({ title, now, was }) => (
          <Row
            key={title}
            title={title}
            detail={[...new Set([...now, ...was])].map((line) => (
              <Group key={line} gap="xs">
                <Text size="sm" td={now.includes(line) ? undefined : 'line-through'}>
                  <bdi>{line}</bdi>
                </Text>
                {!was.includes(line) && <Badge color="orange">New</Badge>}
                {!now.includes(line) && <Badge color="orange">Removed</Badge>}
              </Group>
            ))}
          />
        ))}
      </Rows>
      <Warnings warnings={source.warnings} />
    </Stack>
  );
}

export function Warnings({ warnings }: Pick<Source, 'warnings'>): ReactNode {
  return (
    warnings.length > 0 && (
      <Alert color="yellow">
        <List size="sm">
          {warnings.map((warning) => (
            <List.Item key={warning}>{warning}</List.Item>
          ))}
        </List>
      </Alert>
    )
  );
}
