import { Name, type Need, type Right } from '@stagedoor/kernel';
import { z } from 'zod';
import type { NodeType } from '../nodes/node-type';
import { NODE_TYPES, typeOf } from '../nodes/node-types';

const MAX_NODES = 100;
const MAX_EDGES = 500;

export const Node = z.object({
  id: z.string(),
  type: z.string(),
  settings: z.record(z.string(), z.unknown()),
});

export type Node = z.output<typeof Node>;

export interface Graph {
  readonly nodes: Node[];
  readonly edges: { from: string; to: string }[];
}

function inputOf({ type, summary, settings }: NodeType): z.ZodObject {
  const mayBeEmpty = settings.safeParse({}).success;
  return z
    .strictObject({ id: Name, type: z.literal(type), settings: mayBeEmpty ? settings.default({}) : settings })
    .describe(summary);
}

const NodeInput = z.discriminatedUnion('type', NODE_TYPES.map(inputOf) as [z.ZodObject], {
  error: `must be a node whose type is one of ${NODE_TYPES.map(({ type }) => type).join(', ')}`,
}) as unknown as z.ZodType<Node>;

export const Nodes = z
  .array(NodeInput)
  .max(MAX_NODES, `an automation has at most ${MAX_NODES} nodes`)
  .describe('At least one trigger, and the nodes that it leads to. Each has an id of your choice.');

export const Edges = z
  .array(z.strictObject({ from: Name, to: Name }))
  .max(MAX_EDGES, `an automation has at most ${MAX_EDGES} edges`)
  .describe('A node runs once, after every node of the run that leads to it has succeeded. No cycles.');

/** The rights that the nodes act with. */
export function needsOf(nodes: readonly Node[]): Need[] {
  return nodes.flatMap((node) => {
    const { right } = typeOf(node);
    return right ? [{ right, neededBy: `The ${node.type} node “${node.id}”` }] : [];
  });
}

/** The nodes as someone may see them. */
export function visibleNodes(nodes: readonly Node[], holds: (right: Right) => boolean): Node[] {
  return nodes.map((node) => {
    const { right, action } = typeOf(node);
    return right && !holds(right) && action?.conceal
      ? { ...node, settings: action.conceal(node.settings) }
      : node;
  });
}

/** The ids of the given nodes and of all that follow from them. */
export function reachableFrom({ edges }: Graph, starts: readonly string[]): Set<string> {
  const reached = new Set(starts);
  for (const id of reached) {
    for (const { from, to } of edges) if (from === id) reached.add(to);
  }
  return reached;
}
