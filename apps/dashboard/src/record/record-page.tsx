'use client';

import { NativeSelect, Stack, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { PageHeading } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { useWholeList } from '../api/hooks';
import { PageTabs } from '../display/page-tabs';
import { useSignedIn } from '../session/signed-in';
import { Explorer } from './explorer';
import { FILTERS, useFilter, viewOf } from './filter';
import { Overview } from './overview';

const UNFILTERED = Object.fromEntries(FILTERS.map((name) => [name, undefined]));

export function RecordPage(): ReactNode {
  const [filter, change] = useFilter();
  const { data: channels = [] } = useWholeList('channel_list', {});
  const views = [
    { value: 'mine', label: 'You and your apps' },
    ...channels
      .filter(({ rights }) => rights.includes('apps:manage'))
      .map(({ id, name }) => ({ value: id, label: `All in ${name}` })),
    ...(useSignedIn().admin ? [{ value: 'instance', label: 'The whole server' }] : []),
  ];
  const filtered = FILTERS.some((name) => filter[name] !== undefined && !(name in viewOf(filter)));
  const tabs = [
    { value: 'explorer', label: 'Explorer', content: <Explorer filter={filter} onChange={change} /> },
    {
      value: 'overview',
      label: 'Overview',
      content: (
        <Stack>
          {filtered && (
            <Text size="sm" c="dimmed">
              This is the whole view: the explorer’s filters do not apply here.
            </Text>
          )}
          <Overview of={viewOf(filter)} />
        </Stack>
      ),
    },
  ];
  return (
    <Stack gap="lg">
      <PageHeading title="Record">
        What apps asked for and did, and what people allowed and changed.
      </PageHeading>
      <NativeSelect
        label="View"
        maw={320}
        data={views}
        value={filter.view === 'channel' ? filter.channel : (filter.view ?? 'mine')}
        onChange={({ target: { value } }) => {
          change({
            ...UNFILTERED,
            ...(value === 'mine' || value === 'instance'
              ? { view: value }
              : { view: 'channel', channel: value }),
          });
        }}
      />
      <PageTabs tabs={tabs} pageOf={(tab) => pages.record({ ...filter, tab })} />
    </Stack>
  );
}
