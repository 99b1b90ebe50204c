import { Button, Code, Group, MultiSelect, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { Edge } from '@xyflow/react';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { useWholeList } from '../api/hooks';
import { useMediaChoices } from '../settings-form/media-choices';
import type { Choices, Values } from '../settings-form/schema';
import { SettingsFields } from '../settings-form/settings-fields';
import { edgeOf, leadingTo, variablesFor, type FlowNode } from './flow';

interface Props {
  readonly channel: string;
  readonly node: FlowNode;
  readonly nodes: readonly FlowNode[];
  readonly edges: readonly Edge[];
  readonly onSettings: (settings: Values) => void;
  /** Gets all the edges that lead into it. */
  readonly onWays: (edges: Edge[]) => void;
  readonly onRemove: () => void;
}

/** What the channel has for a setting to name. A list that may not be read is empty. */
function useChoices(channel: string, { extension }: Values): Record<string, Choices> {
  const [widgets, automations, extensions] = [
    useWholeList('widget_list', { channel }),
    useWholeList('automation_list', { channel }),
    useWholeList('extension_list', { channel }),
  ];
  const installed = extensions.data?.filter(({ restorableUntil }) => restorableUntil === null) ?? [];
  return {
    ...useMediaChoices(channel),
    widget:
      widgets.data
        ?.filter(({ type }) => ['text', 'goal', 'countdown'].includes(type))
        .map(({ id, title }) => ({ value: id, label: title })) ?? [],
    automation: automations.data?.map(({ id, name }) => ({ value: id, label: name })) ?? [],
    extension: installed.map(({ id, title }) => ({ value: id, label: title })),
    function:
      installed
        .find(({ id }) => id === extension)
        ?.functions.map(({ name, title }) => ({ value: name, label: title })) ?? [],
  };
}

function useSuggestions(channel: string, type: string): Record<string, string[]> {
  const remote = type === 'obs' ? 'obs' : 'streamerbot';
  const { data } = useQuery({
    queryKey: ['remote_names', channel, remote],
    queryFn: () => call('remote_names', { channel, remote }),
    enabled: type === remote,
  });
  const { scenes = [], sources = [], actions = [] } = data?.untrusted ?? {};
  return { timeZone: Intl.supportedValuesOf('timeZone'), scene: scenes, source: sources, action: actions };
}

export function NodePanel({
  channel,
  node: {
    id,
    data: { kind, settings },
  },
  nodes,
  edges,
  onSettings,
  onWays,
  onRemove,
}: Props): ReactNode {
  const ways = nodes
    .filter((other) => !leadingTo(other.id, edges).has(id))
    .flatMap((other) =>
      (other.data.kind.forks ? ['yes', 'no'] : ['yes']).map((answer) => ({
        edge: edgeOf(other.id, id, answer),
        label: other.data.kind.forks ? `${other.id}: ${answer}` : other.id,
      })),
    );
  return (
    <Stack gap="sm">
      <div>
        <Group justify="space-between">
          <Title order={2} size="h3">
            {kind.title}
          </Title>
          <Code>{id}</Code>
        </Group>
        <Text size="xs" c="dimmed" mt={4}>
          {kind.summary}
        </Text>
      </div>
      <SettingsFields
        schema={kind.settings}
        values={settings}
        onChange={onSettings}
        choices={useChoices(channel, settings)}
        suggestions={useSuggestions(channel, kind.type)}
      />
      {kind.takesVariables.length > 0 && (
        <Text size="xs" c="dimmed">
          Variables here:{' '}
          {variablesFor(id, nodes, edges)
            .map((name) => `{{${name}}}`)
            .join(', ')}
        </Text>
      )}
      {kind.kind !== 'trigger' && (
        <MultiSelect
          label="Runs after"
          data={ways.map(({ edge, label }) => ({ value: edge.id, label }))}
          value={edges.filter(({ target }) => target === id).map((edge) => edge.id)}
          onChange={(chosen) => {
            onWays(ways.map(({ edge }) => edge).filter((edge) => chosen.includes(edge.id)));
          }}
        />
      )}
      <Button variant="default" size="xs" onClick={onRemove}>
        Remove node
      </Button>
    </Stack>
  );
}
