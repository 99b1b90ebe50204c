import { Badge, Checkbox, Code, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Rows } from '@stagedoor/kit/rows';
import { diffLines } from 'diff';
import { useMemo, type ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useCommand } from '../api/hooks';
import { Action } from '../display/actions';
import { counted } from '../display/counted';
import { announceFailure } from '../display/failure';
import { SelectAll } from '../display/select-all';

type SourceTool = Output<'source_get'>['tools'][number];
type Class = SourceTool['class'];

const CLASSES: Record<Class, string> = {
  read: 'Read',
  write: 'Write',
  high_risk: 'High-risk',
  hidden: 'Hidden',
};
const OPTIONS = Object.entries(CLASSES).map(([value, label]) => ({ value, label }));

interface Props {
  readonly which: Input<'source_get'>;
  readonly namespace: string;
  readonly enabled: boolean;
  readonly tools: SourceTool[];
}

export function SourceTools({ which, namespace, enabled, tools }: Props): ReactNode {
  const selected = useSet<string>();
  const classing = useCommand('source_class_tools');
  const sound = tools.filter(({ flaw }) => flaw === null).map(({ name }) => name);
  const classAs = (names: string[], kind: string): void => {
    classing.mutate(
      { ...which, tools: names.map((name) => ({ name, class: kind as Class })) },
      { onError: announceFailure },
    );
  };
  const select = (names: string[], on: boolean): void => {
    for (const name of names) selected[on ? 'add' : 'delete'](name);
  };
  const suggested = tools.flatMap(({ name, classed, suggestion }) =>
    !classed && suggestion ? { name, class: suggestion } : [],
  );
  const waiting = tools.flatMap(({ offered, digest }) =>
    enabled && offered !== null && digest !== null ? digest : [],
  );
  if (tools.length === 0)
    return <Empty title="No tools">They show here once the source can be reached and lists some.</Empty>;
  return (
    <Section title="Tools">
      <Text size="sm" c="dimmed">
        A tool is a write until you class it. Its description and the suggestion are the source’s own claims.
      </Text>
      <Group gap="xs">
        <SelectAll
          what="tools"
          ticks={sound.map((name) => selected.has(name))}
          onChange={(on) => {
            select(sound, on);
          }}
        />
        {selected.size > 0 && (
          <NativeSelect
            size="xs"
            aria-label="Class the selected tools"
            value=""
            data={[{ value: '', label: `Class ${selected.size} as…` }, ...OPTIONS]}
            onChange={({ currentTarget }) => {
              classAs([...selected], currentTarget.value);
            }}
          />
        )}
        {suggested.length > 0 && (
          <Action
            operation="source_class_tools"
            input={{ ...which, tools: suggested }}
            label={`Accept ${counted(suggested.length, 'suggestion')}`}
          />
        )}
        {waiting.length > 1 && (
          <Action
            operation="source_accept"
            input={{ ...which, digests: waiting }}
            label={`Accept all ${waiting.length} changes`}
          />
        )}
      </Group>
      <Rows label="Tools">
        {tools.map((tool) => {
          const { name, flaw, state, digest, pinned, offered } = tool;
          const waits = offered !== null && (enabled || state === 'changed');
          return (
            <Stack key={name} role="listitem" gap={6}>
              <Group justify="space-between" gap="xs">
                <Checkbox
                  label={name}
                  fw={600}
                  checked={selected.has(name)}
                  disabled={flaw !== null}
                  onChange={({ currentTarget }) => {
                    select([name], currentTarget.checked);
                  }}
                />
                <Group gap="xs">
                  {waits && <Badge color="orange">{state === 'new' ? 'New' : 'Changed'}</Badge>}
                  {waits && enabled && digest !== null && (
                    <Action
                      operation="source_accept"
                      input={{ ...which, digests: [digest] }}
                      label="Accept"
                    />
                  )}
                  {flaw === null && (
                    <NativeSelect
                      size="xs"
                      aria-label={`Class of ${name}`}
                      data={OPTIONS}
                      value={tool.class}
                      onChange={({ currentTarget }) => {
                        classAs([name], currentTarget.value);
                      }}
                    />
                  )}
                </Group>
              </Group>
              <About tool={tool} namespace={namespace} />
              {waits && <Difference before={pinned ?? ''} after={offered} />}
            </Stack>
          );
        })}
      </Rows>
    </Section>
  );
}

function About({
  tool: { name, exposedAs, description, flaw, state, classed, suggestion },
  namespace,
}: {
  tool: SourceTool;
  namespace: string;
}): ReactNode {
  return (
    <Text size="xs" c="dimmed" pl={32}>
      {description && (
        <>
          <Claim>{description}</Claim>{' '}
        </>
      )}
      {flaw !== null && <b>Withheld. {flaw} </b>}
      {state === 'gone' && <b>The source no longer lists it. </b>}
      {exposedAs !== null && exposedAs !== `${namespace}_${name}` && (
        <>
          Renamed to fit: <Code>{exposedAs}</Code>{' '}
        </>
      )}
      {!classed && suggestion && <b>Suggested: {CLASSES[suggestion]}</b>}
    </Text>
  );
}

function Difference({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(() => diffLines(before, after), [before, after]);
  return (
    <Code block className="difference">
      {parts.map(({ added, removed, value }, index) => {
        const Part = added ? 'ins' : removed ? 'del' : 'span';
        return <Part key={index}>{value}</Part>;
      })}
    </Code>
  );
}
