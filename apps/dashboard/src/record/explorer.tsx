import { Autocomplete, Button, Group, NativeSelect, SimpleGrid, Stack, Switch } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { OUTCOMES } from '../activity/outcomes';
import { useRead } from '../api/hooks';
import { TimeInput } from '../display/time-input';
import { EntryList } from './entry-list';
import { Export } from './export';
import { FILTERS, viewOf, type Filter } from './filter';

const ENDINGS = (['ok', 'refused', 'failed', 'unknown'] as const).map((value) => ({
  value,
  label: OUTCOMES[value].label,
}));

export function Explorer({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (change: Filter) => void;
}): ReactNode {
  const [live, setLive] = useInputState(true);
  const { data: choices } = useRead('audit_choices', viewOf(filter));
  const set = FILTERS.filter(
    (name) => filter[name] !== undefined && !(name === 'channel' && filter.view === 'channel'),
  );
  const select = (
    name: 'person' | 'app' | 'channel' | 'outcome',
    label: string,
    known: { value: string; label: string }[] = [],
  ): ReactNode => {
    const value = filter[name] ?? '';
    const other = value === '' || known.some((one) => one.value === value) ? [] : [{ value, label: value }];
    return (
      <NativeSelect
        label={label}
        data={[{ value: '', label: 'Any' }, ...known, ...other]}
        value={value}
        onChange={({ target }) => {
          onChange({ [name]: target.value || undefined });
        }}
      />
    );
  };
  const setTool = (tool: string): void => {
    if ((tool.trim() || undefined) !== filter.tool) onChange({ tool: tool.trim() || undefined });
  };
  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs" role="search">
        {filter.view !== undefined && filter.view !== 'mine' && select('person', 'Person', choices?.people)}
        {select('app', 'App', choices?.apps)}
        {filter.view !== 'channel' && select('channel', 'Channel', choices?.channels)}
        <Autocomplete
          key={filter.tool}
          label="Tool"
          placeholder="Any"
          data={choices?.tools.map(({ value }) => value)}
          defaultValue={filter.tool}
          onOptionSubmit={setTool}
          onBlur={({ currentTarget }) => {
            setTool(currentTarget.value);
          }}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter') setTool(currentTarget.value);
          }}
        />
        {select('outcome', 'Outcome', ENDINGS)}
        <TimeInput
          label="From"
          value={filter.from}
          onChange={(from) => {
            onChange({ from });
          }}
        />
        <TimeInput
          label="Until"
          value={filter.until}
          onChange={(until) => {
            onChange({ until });
          }}
        />
      </SimpleGrid>
      <Group gap="xs">
        <Switch label="Live" checked={live} onChange={setLive} mr="auto" />
        {set.length > 0 && (
          <Button
            variant="subtle"
            size="xs"
            onClick={() => {
              onChange(Object.fromEntries(set.map((name) => [name, undefined])));
            }}
          >
            {filter.connection === undefined ? 'Clear filters' : 'One connection only. Clear filters'}
          </Button>
        )}
        <Export label="Export CSV" request={{ ...filter, format: 'csv' }} />
        <Export label="Export JSON Lines" request={{ ...filter, format: 'jsonl' }} />
      </Group>
      <EntryList filter={filter} live={live} />
    </Stack>
  );
}
