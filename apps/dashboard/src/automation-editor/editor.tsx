import { Alert, Button, Card, Fieldset, Grid, Group, Stack, Text, TextInput } from '@mantine/core';
import { useInputState, useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { pages } from '@stagedoor/kernel/pages';
import { useEdgesState, useNodesState } from '@xyflow/react';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { useCommand } from '../api/hooks';
import type { Graph } from '../automations/node-looks';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';
import { firstValues } from '../settings-form/schema';
import { useSignedIn } from '../session/signed-in';
import { AddNode } from './add-node';
import { Canvas } from './canvas';
import { DryRun } from './dry-run';
import { edgeOf, freeId, freePlace, toFlow, toGraph, type NodeType } from './flow';
import { NodePanel } from './node-panel';

interface Props {
  readonly channel: string;
  readonly types: readonly NodeType[];
  /** As the server has it now. The editor starts from it, and says when it has moved on. */
  readonly saved?: Output<'automation_get'>;
  readonly editable: boolean;
  readonly onDiscard?: () => void;
}

type Draft = Omit<Input<'automation_create'>, 'channel'>;

/** What a draft was begun from. */
interface Base {
  readonly revision?: string;
  readonly text?: string;
}

/** Work that is not saved waits here while its person is on other pages. */
const unsaved = new Map<string, Graph & { name: string; base: Base }>();

export function Editor({ channel, types, saved, editable, onDiscard }: Props): ReactNode {
  const router = useRouter();
  // The next person to sign in on this tab must not find it.
  const key = `${useSignedIn().id} ${saved?.id ?? channel}`;
  const [first] = useState(() => toFlow(unsaved.get(key) ?? saved ?? { nodes: [], edges: [] }, types));
  const [name, setName] = useInputState(unsaved.get(key)?.name ?? saved?.name ?? '');
  const [nodes, setNodes, onNodesChange] = useNodesState(first.nodes);
  const [edges, setEdges, onEdgesChange] = useEdgesState(first.edges);
  const selected = nodes.find((node) => node.selected);
  const graph = toGraph(nodes, edges) as Omit<Draft, 'name'>;

  const [create, update] = [useCommand('automation_create'), useCommand('automation_update')];
  const draft = JSON.stringify([name, graph]);
  const [base, setBase] = useState<Base>(
    unsaved.get(key)?.base ?? { revision: saved?.revision, text: draft },
  );
  const stored = base.text;
  useEffect(() => {
    if (draft === stored) unsaved.delete(key);
    else unsaved.set(key, { ...toGraph(nodes, edges), name, base });
  });
  const discard = (): void => {
    unsaved.delete(key);
    onDiscard?.();
  };
  useWindowEvent('beforeunload', (event) => {
    if (draft !== stored) event.preventDefault();
  });

  const save = async (): Promise<void> => {
    const created = saved ? undefined : await create.mutateAsync({ channel, name, ...graph });
    const { revision } = saved
      ? await update.mutateAsync({ channel, automation: saved.id, revision: base.revision, name, ...graph })
      : base;
    setBase({ revision, text: draft });
    unsaved.delete(key);
    if (created) router.replace(pages.automation(channel, created.id));
    notifications.show({ message: saved ? 'Saved.' : 'Saved, and switched on.' });
  };

  /** A new node follows the selected one, or else the latest. */
  const add = (kind: NodeType): void => {
    const above = kind.kind === 'trigger' ? undefined : (selected ?? nodes.at(-1));
    const id = freeId(kind.type, nodes);
    setNodes([
      ...nodes.map((node) => ({ ...node, selected: false })),
      {
        id,
        type: 'step',
        position: freePlace(above, nodes),
        selected: true,
        data: { kind, settings: firstValues(kind.settings) },
      },
    ]);
    if (above) setEdges([...edges, edgeOf(above.id, id)]);
  };

  return (
    <Stack gap="sm">
      <Group align="flex-end" gap="xs">
        <TextInput label="Name" flex="1 1 220px" value={name} onChange={setName} readOnly={!editable} />
        {editable && (
          <Button
            loading={create.isPending || update.isPending}
            disabled={draft === stored}
            onClick={() => void save().catch(() => undefined)}
          >
            Save
          </Button>
        )}
      </Group>
      {saved && saved.revision !== base.revision && !update.isPending && (
        <Alert color="orange">
          Someone has changed this automation since you opened it.
          <Group gap="xs" mt="xs">
            <Button variant="default" size="xs" onClick={discard}>
              Load their version
            </Button>
            {editable && (
              <Button
                variant="default"
                size="xs"
                onClick={() => {
                  setBase({ revision: saved.revision });
                }}
              >
                Go on with mine
              </Button>
            )}
          </Group>
        </Alert>
      )}
      <Failure error={create.error ?? update.error} />
      <Group gap="xs">
        {editable && <AddNode types={types} onAdd={add} />}
        <DialogButton label="Dry run">
          {() => (
            <DryRun
              graph={{ channel, ...graph }}
              triggers={nodes.filter(({ data }) => data.kind.kind === 'trigger').map(({ id }) => id)}
            />
          )}
        </DialogButton>
        {draft !== stored && (
          <Text size="xs" c="dimmed">
            Not saved yet{' '}
          </Text>
        )}
        {draft !== stored && saved && (
          <Button variant="subtle" size="xs" onClick={discard}>
            Discard changes
          </Button>
        )}
      </Group>
      <Grid>
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Canvas
            {...{ nodes, edges, onNodesChange, onEdgesChange, editable }}
            onConnect={({ source, target, sourceHandle }) => {
              const edge = edgeOf(source, target, sourceHandle ?? undefined);
              setEdges([...edges.filter(({ id }) => id !== edge.id), edge]);
            }}
          />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Card padding="md" h="100%">
            {selected ? (
              <Fieldset variant="unstyled" disabled={!editable} aria-label="Node">
                <NodePanel
                  key={selected.id}
                  {...{ channel, nodes, edges }}
                  node={selected}
                  onSettings={(settings) => {
                    setNodes(
                      nodes.map((node) =>
                        node === selected ? { ...node, data: { ...node.data, settings } } : node,
                      ),
                    );
                  }}
                  onWays={(ways) => {
                    setEdges([...edges.filter(({ target }) => target !== selected.id), ...ways]);
                  }}
                  onRemove={() => {
                    setNodes(nodes.filter((node) => node !== selected));
                    setEdges(
                      edges.filter(({ source, target }) => source !== selected.id && target !== selected.id),
                    );
                  }}
                />
              </Fieldset>
            ) : (
              <Text size="sm" c="dimmed">
                {nodes.length === 0
                  ? 'Start with a trigger, which says when it runs. Then add what should happen.'
                  : 'Select a node to see its settings. Drag from the dot under one node to the dot above another to join them.'}
              </Text>
            )}
          </Card>
        </Grid.Col>
      </Grid>
    </Stack>
  );
}
