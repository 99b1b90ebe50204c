import { Badge, Button, Card, Code, Group, Image, Stack, Text } from '@mantine/core';
import { useSeen } from '@stagedoor/browser-kit/use-seen';
import { Claim } from '@stagedoor/kit/claim';
import type { ReactNode } from 'react';
import type { Decision } from '../chat/make-call';
import { imagesIn, textOf, type Call } from '../chat/transcript';

const STATES: Record<Call['state'], [string, string]> = {
  waiting: ['Waiting', 'violet'],
  asking: ['Asks you', 'orange'],
  running: ['Running', 'violet'],
  done: ['Done', 'teal'],
  failed: ['Failed', 'red'],
  denied: ['Denied', 'red'],
  interrupted: ['Interrupted', 'yellow'],
  skipped: ['Not made', 'yellow'],
};

function Block({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Code block mah={260} tabIndex={0} style={{ whiteSpace: 'pre-wrap' }}>
        {children.replace(
          /\p{Bidi_Control}/gu,
          (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
        )}
      </Code>
    </div>
  );
}

function Decisions({ onDecide }: { onDecide: (decision: Decision) => void }): ReactNode {
  const disabled = !useSeen();
  return (
    <Group gap="xs" mt="sm">
      <Button
        size="xs"
        disabled={disabled}
        onClick={() => {
          onDecide('once');
        }}
      >
        Allow once
      </Button>
      <Button
        size="xs"
        disabled={disabled}
        variant="default"
        onClick={() => {
          onDecide('always');
        }}
      >
        Always allow
      </Button>
      <Button
        size="xs"
        variant="default"
        onClick={() => {
          onDecide('deny');
        }}
      >
        Deny
      </Button>
    </Group>
  );
}

export function CallCard({
  call,
  onDecide,
}: {
  call: Call;
  onDecide: (decision: Decision) => void;
}): ReactNode {
  const { name, input, from, on, state, result } = call;
  const [words, color] = STATES[state];
  return (
    <Card component="section" role="group" aria-label={name} padding="sm" radius="md">
      <details open={state === 'asking' || state === 'failed'}>
        <summary>
          <Text span size="sm" fw={500} mr="xs">
            {name}
          </Text>
          <Badge color={color}>{words}</Badge>
        </summary>
        <Stack gap="xs" mt="xs">
          {from !== undefined && (
            <Text size="xs">
              From <Claim>{from}</Claim>
              {on && (
                <>
                  , on{' '}
                  <b>
                    <bdi>{on}</bdi>
                  </b>
                </>
              )}
            </Text>
          )}
          <Block label="Input">{JSON.stringify(input ?? {}, null, 2)}</Block>
          {result && <Block label="Result, which is not to be trusted">{textOf(result)}</Block>}
          {imagesIn(result).map(({ data, mimeType }, index) => (
            <Image key={index} alt="The tool’s picture" src={`data:${mimeType};base64,${data}`} />
          ))}
        </Stack>
      </details>
      {state === 'asking' && <Decisions onDecide={onDecide} />}
    </Card>
  );
}
