import type { Edge, Node } from '@xyflow/react';
import type { Item } from '../api/client';
import type { Graph, GraphNode } from '../automations/node-looks';

export type NodeType = Item<'automation_node_types'>;

/** A node of the graph as React Flow holds it. */
export type FlowNode = Node<{ kind: NodeType; settings: GraphNode['settings'] }, 'step'>;

const [COLUMN, ROW] = [240, 140];

export function edgeOf(from: string, to: string, when = 'yes'): Edge {
  return {
    id: JSON.stringify([from, when, to]),
    source: from,
    sourceHandle: when,
    target: to,
    ariaLabel: `From ${from} to ${to}`,
  };
}

/** A node that has no position goes one row below the lowest that leads to it. */
export function toFlow(
  { nodes, edges }: Graph,
  types: readonly NodeType[],
): { nodes: FlowNode[]; edges: Edge[] } {
  const rows = new Map<string, number>();
  const rowOf = (id: string): number => {
    const row =
      rows.get(id) ?? Math.max(-1, ...edges.filter(({ to }) => to === id).map(({ from }) => rowOf(from))) + 1;
    rows.set(id, row);
    return row;
  };
  return {
    nodes: nodes.flatMap(({ id, type, settings, position }) => {
      const kind = types.find((one) => one.type === type);
      const row = nodes.filter((other) => rowOf(other.id) === rowOf(id)).map((other) => other.id);
      const laidOut = { x: (row.indexOf(id) - (row.length - 1) / 2) * COLUMN, y: rowOf(id) * ROW };
      return kind ? [{ id, type: 'step', position: position ?? laidOut, data: { kind, settings } }] : [];
    }),
    edges: [
      ...new Map(
        edges.map(({ from, to, when }) => edgeOf(from, to, when)).map((edge) => [edge.id, edge]),
      ).values(),
    ],
  };
}

export function toGraph(nodes: readonly FlowNode[], edges: readonly Edge[]): Graph {
  return {
    nodes: nodes.map(({ id, data: { kind, settings }, position: { x, y } }) => ({
      id,
      type: kind.type,
      settings,
      position: { x: Math.round(x), y: Math.round(y) },
    })),
    edges: edges.map(({ source, target, sourceHandle }) => ({
      from: source,
      to: target,
      ...(sourceHandle === 'no' && { when: 'no' as const }),
    })),
  };
}

export function freeId(type: string, nodes: readonly FlowNode[], count = 1): string {
  const id = count === 1 ? type : `${type}${count}`;
  return nodes.some((node) => node.id === id) ? freeId(type, nodes, count + 1) : id;
}

/** The first free place below a node or, without one, in the top row. */
export function freePlace(above: FlowNode | undefined, nodes: readonly FlowNode[]): FlowNode['position'] {
  const place = above ? { x: above.position.x, y: above.position.y + ROW } : { x: 0, y: 0 };
  const isTaken = (): boolean =>
    nodes.some(
      ({ position }) =>
        Math.abs(position.x - place.x) < COLUMN - 20 && Math.abs(position.y - place.y) < ROW - 40,
    );
  while (isTaken()) place.x += COLUMN;
  return place;
}

/** The ids of a node and of all that lead to it. */
export function leadingTo(id: string, edges: readonly Edge[]): Set<string> {
  const found = new Set([id]);
  for (const one of found) for (const { source, target } of edges) if (target === one) found.add(source);
  return found;
}

export function variablesFor(id: string, nodes: readonly FlowNode[], edges: readonly Edge[]): string[] {
  const before = leadingTo(id, edges);
  const given = nodes
    .filter((node) => node.id !== id && before.has(node.id))
    .flatMap((node) => node.data.kind.gives.map((name) => name.replace(/^ID(?=\.)/, () => node.id)));
  return [...new Set([...given, 'channel'])];
}
