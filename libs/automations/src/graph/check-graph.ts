import { Refusal } from '@stagedoor/kernel';
import { NODE_TYPES, typeOf } from '../nodes/node-types';
import { reachableFrom, type Graph } from './graph';

type Check = (graph: Graph) => string | undefined;

const uniqueIds: Check = ({ nodes }) => {
  const repeated = nodes.find(({ id }, index) => nodes.findIndex((node) => node.id === id) < index);
  return repeated && `nodes: two nodes have the id “${repeated.id}”.`;
};

const knownEnds: Check = ({ nodes, edges }) => {
  const stray = edges
    .flatMap(({ from, to }) => [from, to])
    .find((end) => !nodes.some(({ id }) => id === end));
  return stray && `edges: no node has the id “${stray}”.`;
};

const hasTrigger: Check = (graph) => {
  const types = NODE_TYPES.filter(({ trigger }) => trigger).map(({ type }) => type);
  return triggersOf(graph).length === 0 ? `nodes: one must be a trigger (${types.join(', ')}).` : undefined;
};

const noCycle: Check = (graph) => {
  const closing = graph.edges.find(({ from, to }) => reachableFrom(graph, [to]).has(from));
  return closing && `edges: the edge from “${closing.from}” to “${closing.to}” is part of a cycle.`;
};

const nothingIntoTriggers: Check = (graph) => {
  const entered = triggersOf(graph).find((id) => graph.edges.some(({ to }) => to === id));
  return entered && `edges: “${entered}” is a trigger, so nothing can lead into it.`;
};

const allReached: Check = (graph) => {
  const reached = reachableFrom(graph, triggersOf(graph));
  const idle = graph.nodes.find(({ id }) => !reached.has(id));
  return idle && `edges: no trigger leads to “${idle.id}”, so it would never run.`;
};

export function triggersOf({ nodes }: Graph): string[] {
  return nodes.filter((node) => typeOf(node).trigger).map(({ id }) => id);
}

/** Refuses a graph that could not run as it reads. */
export function checkGraph(graph: Graph): void {
  for (const check of [uniqueIds, knownEnds, hasTrigger, noCycle, nothingIntoTriggers, allReached]) {
    const flaw = check(graph);
    if (flaw) throw new Refusal('invalid_input', flaw);
  }
}
