import { Code, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import {
  IconBolt,
  IconClock,
  IconHandClick,
  IconHourglass,
  IconMessage,
  IconPoint,
  IconWebhook,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useRead } from '../api/hooks';
import { Loaded } from '../display/loaded';
import { duration } from '../display/time';
import { EVENT_CHOICES } from '../events/events';

type Graph = Output<'automation_get'>;
type Node = Graph['nodes'][number];

const LOOKS: Record<string, { icon: Icon; words: (settings: Node['settings']) => string } | undefined> = {
  timer: {
    icon: IconClock,
    words: ({ everySeconds }) => `Every ${duration(Number(everySeconds)).replace(/^1 /, '')}`,
  },
  manual: { icon: IconHandClick, words: () => 'When it is run by hand' },
  delay: { icon: IconHourglass, words: ({ seconds }) => `Wait ${duration(Number(seconds))}` },
  event: {
    icon: IconBolt,
    words: ({ type, reactToTests }) =>
      `On “${EVENT_CHOICES.find(({ value }) => value === type)?.label ?? ''}”${reactToTests ? ', tests included' : ''}`,
  },
  chat_send: { icon: IconMessage, words: ({ text }) => `Say “${String(text)}”` },
  webhook: {
    icon: IconWebhook,
    words: ({ url, host }) =>
      `Send a webhook to ${typeof url === 'string' ? new URL(url).host : String(host)}`,
  },
};

/** A graph in sentences. A webhook shows only its host, as the screen may be on stream. */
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

function NodeLine({ node: { id, type, settings }, edges }: { node: Node; edges: Graph['edges'] }): ReactNode {
  const Symbol = LOOKS[type]?.icon ?? IconPoint;
  const before = edges.filter(({ to }) => to === id).map(({ from }) => from);
  return (
    <Group gap="xs" wrap="nowrap" role="listitem">
      <ThemeIcon variant="light" size={28}>
        <Symbol size={16} aria-hidden />
      </ThemeIcon>
      <Text size="sm">
        <Code>{id}</Code> {LOOKS[type]?.words(settings) ?? type}
        <Text span inherit c="dimmed">
          {before.length > 0 && `, after ${before.join(' and ')}`}
        </Text>
      </Text>
    </Group>
  );
}
