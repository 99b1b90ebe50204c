import { Name, type Right } from '@stagedoor/kernel';
import { z } from 'zod';
import type { NodeType } from '../nodes/node-type';
import { NODE_TYPES, typeOf } from '../nodes/node-types';

const MAX_NODES = 100;
const MAX_EDGES = 500;

const Coordinate = z.number().min(-1e6).max(1e6);
const position = z
  .strictObject({ x: Coordinate, y: Coordinate })
  .optional()
  .describe('Where the editor draws it.');

export const Node = z.object({
  id: z.string(),
  type: z.string(),
  settings: z.record(z.string(), z.unknown()),
  position,
});
export type Node = z.output<typeof Node>;

export const Edge = z.strictObject({
  from: Name,
  to: Name,
  when: z
    .enum(['yes', 'no'])
    .optional()
    .describe('The answer of `from` for which it is followed. By default, yes.'),
});

export interface Graph {
  readonly nodes: Node[];
  readonly edges: z.output<typeof Edge>[];
}

const TYPES = NODE_TYPES.map(({ type }) => type);

function inputOf({ type, settings }: NodeType): z.ZodObject {
  return z.object({ id: z.string(), type: z.literal(type), settings, position });
}

/** A tool shows only the outline. All of the settings' schemas would fill a model's context three times over. */
export const NodeOutline = z.strictObject({
  id: Name,
  type: z.enum(TYPES, `must be one of ${TYPES.join(', ')}`),
  settings: Node.shape.settings.default({}).describe('As automation_node_types describes them.'),
  position,
});

const NodeInput = NodeOutline.pipe(
  z.discriminatedUnion('type', NODE_TYPES.map(inputOf) as [z.ZodObject]) as unknown as z.ZodType<Node, Node>,
);

export const Nodes = z
  .array(NodeInput)
  .max(MAX_NODES, `an automation has at most ${MAX_NODES} nodes`)
  .describe('At least one trigger, and the nodes that it leads to. Each has an id of your choice.');

export const Edges = z
  .array(Edge)
  .max(MAX_EDGES, `an automation has at most ${MAX_EDGES} edges`)
  .describe(
    'A node runs once, when those before it are done, if none failed and an edge into it was followed. So conditions in a row mean “and”, and side by side “or”. No cycles.',
  );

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
export function reachableFrom({ edges }: Pick<Graph, 'edges'>, starts: readonly string[]): Set<string> {
  const reached = new Set(starts);
  for (const id of reached) {
    for (const { from, to } of edges) if (from === id) reached.add(to);
  }
  return reached;
}

export function triggersOf({ nodes }: Graph): string[] {
  return nodes.filter((node) => typeOf(node).trigger).map(({ id }) => id);
}

/** Where a run by hand begins. */
export function startsOf(graph: Graph): string[] {
  const byHand = graph.nodes.filter(({ type }) => type === 'manual').map(({ id }) => id);
  return byHand.length > 0 ? byHand : triggersOf(graph);
}

/** Whether two graphs do the same, wherever their nodes are drawn. */
export function actAlike(one: Graph, other: Graph): boolean {
  const [first, second] = [one, other].map(({ nodes, edges }) =>
    JSON.stringify([
      nodes.map(({ id, type, settings }) => [id, type, settings]).sort(),
      edges.map(({ from, to, when = 'yes' }) => [from, to, when]).sort(),
    ]),
  );
  return first === second;
}

/** How refusals speak of a node. */
export function nameOf({ type, id }: Node): string {
  return `The ${type} node “${id}”`;
}
