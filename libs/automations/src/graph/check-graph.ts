import { Refusal } from '@stagedoor/kernel';
import { NODE_TYPES, typeOf } from '../nodes/node-types';
import { nameOf, reachableFrom, triggersOf, type Graph } from './graph';
import { variablesFor, variablesUsedIn } from './variables';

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

const forksOnly: Check = ({ nodes, edges }) => {
  const plain = nodes.find(
    (node) => !typeOf(node).forks && edges.some(({ from, when }) => from === node.id && when === 'no'),
  );
  const types = NODE_TYPES.filter(({ forks }) => forks).map(({ type }) => type);
  return plain && `edges: “${plain.id}” has no way for the answer no. Only these do: ${types.join(', ')}.`;
};

const knownVariables: Check = (graph) => {
  for (const node of graph.nodes) {
    const type = typeOf(node);
    const known = variablesFor(node, graph);
    if (type.usesMessage?.(node.settings) && !known.includes('messageId'))
      return `${nameOf(node)} works on a chat message, so a chat_command or a keyword must lead to it.`;
    for (const [setting, value] of Object.entries(type.trigger ? {} : node.settings)) {
      const takes = type.templates?.[setting] !== undefined;
      const stray = variablesUsedIn(value).find((name) => !takes || !known.includes(name));
      if (stray === undefined) continue;
      const cause = takes
        ? `which is not one of ${known.map((name) => `{{${name}}}`).join(', ')}`
        : 'which takes no variables';
      return `${nameOf(node)} has {{${stray.slice(0, 100).toWellFormed()}}} in ${setting}, ${cause}.`;
    }
  }
  return undefined;
};

/** Refuses a graph that could not run as it reads. */
export function checkGraph(graph: Graph): void {
  for (const check of [
    uniqueIds,
    knownEnds,
    hasTrigger,
    noCycle,
    nothingIntoTriggers,
    allReached,
    forksOnly,
    knownVariables,
  ]) {
    const flaw = check(graph);
    if (flaw) throw new Refusal('invalid_input', flaw);
  }
}
