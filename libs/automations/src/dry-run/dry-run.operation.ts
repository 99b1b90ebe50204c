import { channelIn } from '@stagedoor/accounts';
import { Catalogue, query, type CallContext } from '@stagedoor/gate';
import { ChannelRef, obstacleTo, demandOf, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { checkGraph } from '../graph/check-graph';
import { Edges, Nodes, triggersOf, type Node } from '../graph/graph';
import { NodeNeeds } from '../graph/node-needs';
import { rehearse } from '../memory/memory';
import { StepShown } from '../run/run.queries';
import { takeStep } from '../run/step.operation';
import { fire, Sample } from './sample';
import { walk } from './walk';

async function obstaclesTo(
  nodes: readonly Node[],
  channel: string,
  { work, use, authorities }: CallContext,
): Promise<Map<string, Refusal>> {
  const obstacles = new Map<string, Refusal>();
  for (const node of nodes) {
    const demand = demandOf(takeStep, channel, await use(NodeNeeds).of(work, channel, [node]));
    const obstacle = obstacleTo(authorities, demand);
    if (obstacle) obstacles.set(node.id, obstacle);
  }
  return obstacles;
}

export const dryRun = query({
  name: 'automation_dry_run',
  title: 'Try a graph out',
  summary:
    'Check a graph, and show what each node would do with a sample event or message. Nothing is saved, sent or waited for. Counters, lists and cooldowns start empty.',
  input: z.strictObject({
    channel: ChannelRef,
    nodes: Nodes,
    edges: Edges.default([]),
    sample: Sample.prefault({}),
  }),
  output: z.object({
    starts: z.boolean().describe('Whether the sample sets the trigger off.'),
    obstacles: z.array(z.string()).describe('Why you could not save or run it, if so.'),
    steps: z.array(
      StepShown.extend({
        wouldSend: z
          .record(z.string(), z.unknown())
          .optional()
          .describe('For an action, with its variables filled in.'),
      }),
    ),
  }),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  callers: ['person', 'app'],
  async handle({ channel, sample, ...graph }, context) {
    const { work, use, db, call } = context;
    checkGraph(graph);
    await use(NodeNeeds).checkReferences(work, channel, graph.nodes);
    const triggers = triggersOf(graph);
    const trigger = graph.nodes.find(({ id }) => triggers.includes(id) && id === (sample.trigger ?? id));
    if (!trigger)
      throw new Refusal('invalid_input', `sample.trigger: must be one of ${triggers.join(', ')}.`);

    const obstacles = await obstaclesTo(graph.nodes, channel, context);
    const test = sample.test ? { showOnStream: sample.show_on_stream, connection: null } : null;
    const given = fire(trigger, sample, test);
    const variables = { channel: (await channelIn(work, channel)).name, ...given };
    const scene = {
      channel,
      automation: call,
      run: call,
      scope: call,
      at: work.now,
      variables,
      reads: [],
      demand: () => undefined,
    };
    const way = { ...scene, graph, trigger: trigger.id, test, obstacles, catalogue: use(Catalogue) };
    const steps = given ? await rehearse(db, (inner) => walk({ ...way, db: inner })) : [];
    return {
      starts: given !== undefined,
      obstacles: [...new Set([...obstacles.values()].map(({ message }) => message))],
      steps: steps.map((step) => ({ ...step, wouldSend: step.wouldSend && { ...step.wouldSend } })),
    };
  },
});
