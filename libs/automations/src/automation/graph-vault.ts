import { Injectable } from '@nestjs/common';
import type { Sponsored } from '@stagedoor/connections';
import { Keyring } from '@stagedoor/gate';
import type { Graph } from '../graph/graph';

export interface StoredGraph extends Graph {
  /** The id of the extension that it is part of, if any. */
  readonly extension?: string;
}

/** Graphs are stored encrypted, as a webhook's address is a credential. */
@Injectable()
export class GraphVault {
  constructor(private readonly keyring: Keyring) {}

  seal(graph: StoredGraph): string {
    return this.keyring.encrypt('graph', graph);
  }

  /** A graph that was erased with its author is empty. */
  open({ content }: Pick<Sponsored, 'content'>): StoredGraph {
    return content === null
      ? { nodes: [], edges: [] }
      : (this.keyring.decrypt('graph', content) as StoredGraph);
  }
}
