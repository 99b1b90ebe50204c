import { isDeepStrictEqual } from 'node:util';
import { change, keep, remove, setEnabled } from '@stagedoor/connections';
import { command, type CallContext } from '@stagedoor/gate';
import { ChannelRef, Id, Name, Nothing, pages, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { checkGraph } from '../graph/check-graph';
import { Edges, Nodes, type Graph } from '../graph/graph';
import { fixedNeedsOf, NodeNeeds } from '../graph/node-needs';
import { automations, needsToChange, revisionOf } from './automation';
import { AutomationStore, BUILDING as guard } from './automation-store';
import { which } from './automation.queries';
import { GraphVault, type StoredGraph } from './graph-vault';

const NODE_RIGHTS = 'Each node’s own right, such as `automations:edit` for a webhook.';
const NOT_OWN = '`automations:edit` for an automation that is not the caller’s own.';

/** The graph of an automation that the caller may change. */
async function graphToChange(
  channel: string,
  id: string,
  { work, use, demand }: CallContext,
): Promise<StoredGraph> {
  const automation = await use(AutomationStore).in(work, channel, id);
  demand(needsToChange(automation, work.origin));
  return use(GraphVault).open(automation);
}

async function demandRightsOf(
  { nodes }: Graph,
  channel: string,
  { work, use, demand }: CallContext,
): Promise<void> {
  demand(await use(NodeNeeds).of(work, channel, nodes));
}

/** Refuses a graph that the caller may not save, or that could not run. */
async function approve(graph: Graph, channel: string, context: CallContext): Promise<void> {
  await demandRightsOf(graph, channel, context);
  checkGraph(graph);
  await context.use(NodeNeeds).checkReferences(context.work, channel, graph.nodes);
}

/** An extension's own are as its manifest has them, or its data would be anyone's to use. */
function requireStandalone({ extension }: StoredGraph, channel: string): void {
  if (extension !== undefined)
    throw new Refusal(
      'conflict',
      'This automation is part of an extension. Switch it off, or configure or uninstall the extension.',
      { page: pages.channel(channel, 'extensions') },
    );
}

export const createAutomation = command({
  name: 'automation_create',
  title: 'Create an automation',
  summary:
    'Create an automation from a graph of nodes, and switch it on. automation_node_types describes the nodes, and automation_dry_run tries a graph out. It keeps running after this conversation, until it is switched off or your connection ends.',
  input: z.strictObject({ channel: ChannelRef, name: Name, nodes: Nodes, edges: Edges.default([]) }),
  output: z.object({ id: z.string() }),
  guard,
  guardNote: NODE_RIGHTS,
  alsoNeeds: ({ nodes }) => fixedNeedsOf(nodes),
  callers: ['person', 'app'],
  undo: 'restored',
  async handle({ channel, name, ...graph }, context) {
    await approve(graph, channel, context);
    const content = context.use(GraphVault).seal(graph);
    return { id: await context.use(AutomationStore).add(context, channel, name, content) };
  },
});

export const updateAutomation = command({
  name: 'automation_update',
  title: 'Change an automation',
  summary:
    'Replace an automation’s name, nodes or edges; what you leave out stays. A new graph stops the runs that are under way and restarts the timers.',
  input: z.strictObject({
    ...which,
    name: Name.optional(),
    nodes: Nodes.optional(),
    edges: Edges.optional(),
    revision: Id.optional().describe(
      'As automation_get gave it. If someone has changed the automation since, nothing is done.',
    ),
  }),
  output: z.object({ revision: z.string() }),
  guard,
  guardNote: `${NOT_OWN} ${NODE_RIGHTS}`,
  alsoNeeds: ({ nodes = [] }) => fixedNeedsOf(nodes),
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, automation: id, name, nodes, edges, revision }, context) {
    const { work, use } = context;
    const before = await graphToChange(channel, id, context);
    requireStandalone(before, channel);
    const present = async (): Promise<string> => revisionOf(await use(AutomationStore).in(work, channel, id));
    if (revision !== undefined && revision !== (await present()))
      throw new Refusal(
        'conflict',
        'Someone has changed the automation since you read it, so nothing was saved.',
      );
    const after = { nodes: nodes ?? before.nodes, edges: edges ?? before.edges };
    await approve(after, channel, context);
    const content = isDeepStrictEqual(before, after) ? undefined : use(GraphVault).seal(after);
    await use(AutomationStore).apply(work, id, change(automations, { name, content }));
    return { revision: await present() };
  },
});

export const enableAutomation = command({
  name: 'automation_set_enabled',
  title: 'Switch an automation on or off',
  summary: 'Switch an automation on or off. Switching it off also stops the runs that are under way.',
  input: z.strictObject({ ...which, enabled: z.boolean() }),
  output: Nothing,
  guard,
  guardNote: `${NOT_OWN} To switch it on, each node’s own right.`,
  callers: ['person', 'app'],
  undo: 'restored',
  async handle({ channel, automation: id, enabled }, context) {
    const graph = await graphToChange(channel, id, context);
    if (enabled) await demandRightsOf(graph, channel, context);
    await context.use(AutomationStore).apply(context.work, id, setEnabled(automations, enabled));
    return {};
  },
});

export const deleteAutomation = command({
  name: 'automation_delete',
  title: 'Delete an automation',
  summary: 'Delete an automation with its run history, counters and lists.',
  input: z.strictObject(which),
  output: Nothing,
  guard,
  guardNote: NOT_OWN,
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, automation: id }, context) {
    requireStandalone(await graphToChange(channel, id, context), channel);
    await context.use(AutomationStore).apply(context.work, id, remove(automations));
    return {};
  },
});

export const keepAutomation = command({
  name: 'automation_keep',
  title: 'Keep as mine',
  summary:
    'Make an automation your own, so that it runs on your role and outlives the apps that worked on it. One that a cascade stopped is switched on.',
  input: z.strictObject(which),
  output: Nothing,
  guard,
  guardNote: `${NOT_OWN} ${NODE_RIGHTS}`,
  callers: ['person'],
  async handle({ channel, automation: id }, context) {
    await demandRightsOf(await graphToChange(channel, id, context), channel, context);
    await context.use(AutomationStore).apply(context.work, id, keep(automations));
    return {};
  },
});
