import { Code, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { lookOf, type Graph, type GraphNode } from './node-looks';

/** A graph in sentences. */
export function NodeList({ which }: { which: Input<'automation_get'> }): ReactNode {
  return (
    <Loaded query={useRead('automation_get', which, { live: true })}>
      {({ nodes, edges }) => (
        <Stack gap="xs" role="list" aria-label="Nodes">
          {nodes.map((node) => (
            <NodeLine key={node.id} node={node} edges={edges} />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

function NodeLine({ node, edges }: { node: GraphNode; edges: Graph['edges'] }): ReactNode {
  const { Icon, words } = lookOf(node);
  const before = edges
    .filter(({ to }) => to === node.id)
    .map(({ from, when }) => (when ? `${from} says ${when}` : from));
  return (
    <Group gap="xs" wrap="nowrap" role="listitem">
      <ThemeIcon variant="light" size={28}>
        <Icon size={16} aria-hidden />
      </ThemeIcon>
      <Text size="sm">
        <Code>{node.id}</Code> {words}
        <Text span inherit c="dimmed">
          {before.length > 0 && `, after ${before.join(' and ')}`}
        </Text>
      </Text>
    </Group>
  );
}
