import { Injectable } from '@nestjs/common';
import { Keyring } from '@stagedoor/gate';
import type { Graph } from '../graph/graph';
import type { Automation } from './automation';

/** Graphs are stored encrypted, as a webhook's address is a credential. */
@Injectable()
export class GraphVault {
  constructor(private readonly keyring: Keyring) {}

  seal(graph: Graph): string {
    return this.keyring.encrypt('graph', graph);
  }

  /** A graph that was erased with its author is empty. */
  open({ graph }: Automation): Graph {
    return graph === null ? { nodes: [], edges: [] } : (this.keyring.decrypt('graph', graph) as Graph);
  }
}
