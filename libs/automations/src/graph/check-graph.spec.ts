import { expect, it } from '@jest/globals';
import { checkGraph } from './check-graph';

const TYPES = { t: 'manual', u: 'manual' };

/** `t` and `u` are triggers, and each pair of letters is an edge. */
function graph(ids, ...edges) {
  return {
    nodes: [...ids].map((id) => ({ id, type: TYPES[id] ?? 'delay', settings: {} })),
    edges: edges.map(([from, to]) => ({ from, to })),
  };
}

it('a graph may branch, join and have several triggers', () => {
  expect(() => checkGraph(graph('tuabc', 'ta', 'tb', 'ac', 'bc', 'uc'))).not.toThrow();
});

it.each([
  ['two nodes have the id “a”', graph('taa', 'ta')],
  ['no node has the id “z”', graph('ta', 'ta', 'az')],
  ['one must be a trigger', graph('a')],
  ['one must be a trigger', graph('')],
  ['from “a” to “b” is part of a cycle', graph('tab', 'ta', 'ab', 'ba')],
  ['from “a” to “a” is part of a cycle', graph('ta', 'ta', 'aa')],
  ['“u” is a trigger', graph('tu', 'tu')],
  ['no trigger leads to “b”', graph('tab', 'ta')],
])('a graph is refused because %s', (cause, flawed) => {
  expect(() => checkGraph(flawed)).toThrow(cause);
});
