type NodeSpec = [type: string, settings?: object];

interface Graph {
  nodes: { id: string; type: string; settings: object }[];
  edges: { from: string; to: string }[];
}

/** A chain of nodes with the ids n0, n1 and so on. */
export function graphOf(...chain: NodeSpec[]): Graph {
  return {
    nodes: chain.map(([type, settings = {}], index) => ({ id: `n${index}`, type, settings })),
    edges: chain.slice(1).map((_, index) => ({ from: `n${index}`, to: `n${index + 1}` })),
  };
}

export function everySecond(url: string): Graph {
  return graphOf(['timer', { everySeconds: 1 }], ['webhook', { url }]);
}
