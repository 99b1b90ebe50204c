import { Injectable } from '@nestjs/common';
import { SourceTools } from '@stagedoor/connections';
import { WidgetSupply } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { Refusal, type Need } from '@stagedoor/kernel';
import { automations } from '../automation/automation';
import { GraphVault, type StoredGraph } from '../automation/graph-vault';
import { typeOf } from '../nodes/node-types';
import { nameOf, type Node } from './graph';

/** The rights that nodes act with, as far as their types say. */
export function fixedNeedsOf(nodes: readonly Node[]): Need[] {
  return nodes.flatMap((node) => {
    const { right } = typeOf(node);
    return right ? [{ right, neededBy: nameOf(node) }] : [];
  });
}

/** By hand, an extension's command passes no viewer's level, and so is as good as one of its server functions. */
export function needsToStart({ extension }: StoredGraph): Need[] {
  return extension === undefined
    ? []
    : [{ right: 'extensions:run', neededBy: 'Running an extension’s automation by hand' }];
}

/** Adds what depends on the channel: the class of a source's tool, and the nodes of an automation that is started. */
@Injectable()
export class NodeNeeds {
  constructor(
    private readonly tools: SourceTools,
    private readonly widgets: WidgetSupply,
    private readonly vault: GraphVault,
  ) {}

  /** What a started automation starts in turn is checked when it does. */
  async of(work: Work, channel: string, nodes: readonly Node[], looksFurther = true): Promise<Need[]> {
    const needs = fixedNeedsOf(nodes);
    for (const node of nodes) {
      const { tool, automation: id } = typeOf(node).refersTo?.(node.settings) ?? {};
      const need = tool === undefined ? undefined : await this.tools.needOf(work, channel, tool);
      if (need) needs.push({ ...need, neededBy: nameOf(node) });

      const started = id !== undefined && looksFurther ? await work.load(automations, id) : undefined;
      if (started?.channel !== channel || started.deleted) continue;
      const graph = this.vault.open(started);
      const further = [...(await this.of(work, channel, graph.nodes, false)), ...needsToStart(graph)];
      needs.push(
        ...further.map((one) => ({ ...one, neededBy: `${nameOf(node)} starts an automation that` })),
      );
    }
    return needs;
  }

  /** Refuses a node that names what the channel does not have. */
  async checkReferences(work: Work, channel: string, nodes: readonly Node[]): Promise<void> {
    for (const node of nodes) {
      const { tool, automation: id, widget } = typeOf(node).refersTo?.(node.settings) ?? {};
      const missing = (what: string): Refusal =>
        new Refusal('not_found', `${nameOf(node)} names ${what} that the channel does not have.`);
      if (tool !== undefined && !(await this.tools.needOf(work, channel, tool))) throw missing('a tool');
      if (widget !== undefined && !(await this.widgets.isIn(work, channel, widget)))
        throw missing('a widget');
      const started = id === undefined ? undefined : await work.load(automations, id);
      if (id !== undefined && (started?.channel !== channel || started.deleted))
        throw missing('an automation');
    }
  }
}
