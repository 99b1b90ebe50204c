import '@mantine/charts/styles.css';
import { LineChart } from '@mantine/charts';
import { Card, Group, Progress, SegmentedControl, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';

const SPANS = [
  { value: '1', label: 'Since yesterday' },
  { value: '7', label: 'A week' },
  { value: '30', label: 'A month' },
];

const SERIES = [
  { name: 'calls', label: 'Calls', color: 'violet.5' },
  { name: 'refusals', label: 'Refusals', color: 'orange.6' },
  { name: 'errors', label: 'Errors', color: 'red.7', strokeDasharray: '4 3' },
] as const;

export function Overview({ of }: { of: Input<'audit_overview'> }): ReactNode {
  const [span, setSpan] = useState('7');
  const days = Number(span) as 1 | 7 | 30;
  const label = (at: string): string =>
    new Date(at).toLocaleString('en', {
      month: 'short',
      day: 'numeric',
      ...(days < 30 && { hour: 'numeric' }),
    });
  return (
    <Stack>
      <SegmentedControl
        size="xs"
        aria-label="Span"
        data={SPANS}
        value={span}
        onChange={setSpan}
        style={{ alignSelf: 'flex-start' }}
      />
      <Loaded query={useRead('audit_overview', { ...of, days }, { live: true })}>
        {({ points, apps, tools }) => (
          <>
            <Card>
              <Group gap="xl" mb="md" role="list" aria-label="Totals">
                {SERIES.map(({ name, label: title }) => (
                  <div key={name} role="listitem">
                    <Text size="xs" c="dimmed">
                      {title}
                    </Text>
                    <Text size="xl" fw={650}>
                      {points.reduce((sum, point) => sum + point[name], 0).toLocaleString('en')}
                    </Text>
                  </div>
                ))}
              </Group>
              <LineChart
                h={220}
                data={points.map((point) => ({ ...point, at: label(point.at) }))}
                dataKey="at"
                series={[...SERIES]}
                curveType="linear"
                withDots={false}
                withLegend
                xAxisProps={{ minTickGap: 40 }}
                yAxisProps={{ allowDecimals: false, width: 44 }}
              />
            </Card>
            <SimpleGrid cols={{ base: 1, sm: of.connection === undefined ? 2 : 1 }}>
              {of.connection === undefined && (
                <Busiest
                  title="Busiest apps"
                  rows={apps.map(({ name, count }) => ({ name: `“${name}”`, count }))}
                />
              )}
              <Busiest title="Busiest tools" rows={tools} />
            </SimpleGrid>
          </>
        )}
      </Loaded>
    </Stack>
  );
}

function Busiest({ title, rows }: { title: string; rows: Output<'audit_overview'>['apps'] }): ReactNode {
  return (
    <Card component="section" aria-label={title}>
      <Stack gap="xs">
        <Title order={2} size="h3">
          {title}
        </Title>
        {rows.length === 0 && (
          <Text size="sm" c="dimmed">
            No calls in this time.
          </Text>
        )}
        {rows.map(({ name, count }, index) => (
          <div key={index}>
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm">{name}</Text>
              <Text size="sm" c="dimmed" flex="none">
                {count.toLocaleString('en')}
              </Text>
            </Group>
            <Progress size="xs" value={(100 * count) / (rows[0]?.count ?? count)} aria-hidden />
          </div>
        ))}
      </Stack>
    </Card>
  );
}
