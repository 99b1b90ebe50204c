import { Injectable } from '@nestjs/common';
import { SponsoredStore, Sponsorships, type Sponsored } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import { demandOf, featureFor, type Demand, type Origin } from '@stagedoor/kernel';
import { actAlike } from '../graph/graph';
import { NodeNeeds } from '../graph/node-needs';
import { forgetMemory } from '../memory/memory';
import { typeOf } from '../nodes/node-types';
import { needsOfBelonging } from '../run/programs';
import { RunHistory } from '../run/run-history';
import { takeStep } from '../run/step.operation';
import { Listeners } from '../trigger/listeners';
import { Timers } from '../trigger/timers';
import { automations, needsToChange } from './automation';
import { GraphVault } from './graph-vault';

export const BUILDING = { permission: 'automations:create', feature: 'feature:automations' } as const;

/** Changes an automation and, in the same commit, its triggers and the runs that are under way. */
@Injectable()
export class AutomationStore extends SponsoredStore {
  readonly kind = automations;
  readonly perChannel = 1000;

  constructor(
    private readonly vault: GraphVault,
    private readonly needs: NodeNeeds,
    private readonly timers: Timers,
    private readonly listeners: Listeners,
    private readonly history: RunHistory,
    sponsorships: Sponsorships,
  ) {
    super();
    sponsorships.register(this);
  }

  async demandToAct(work: Work, automation: Sponsored): Promise<Demand> {
    const graph = this.vault.open(automation);
    const needs = await this.needs.of(work, automation.channel, graph.nodes);
    return demandOf(takeStep, automation.channel, [
      ...needs.map((need) => ({ ...need, feature: featureFor(need.right) })),
      ...needsOfBelonging(graph),
    ]);
  }

  async demandToKeep(work: Work, automation: Sponsored, person: Origin): Promise<Demand> {
    const needs = await this.needs.of(work, automation.channel, this.vault.open(automation).nodes);
    return demandOf({ kind: 'command', guard: BUILDING }, automation.channel, [
      ...needsToChange(automation, person),
      ...needs,
    ]);
  }

  override uses(automation: Sponsored): string[] {
    return this.vault.open(automation).nodes.flatMap((node) => {
      const { automation: started, widget } = typeOf(node).refersTo?.(node.settings) ?? {};
      return started ?? widget ?? [];
    });
  }

  protected changed(work: Work, id: string, after: Sponsored, before: Sponsored | undefined): void {
    if (after.enabled !== before?.enabled || !actAlike(this.vault.open(after), this.vault.open(before))) {
      const graph = after.enabled ? this.vault.open(after) : { nodes: [], edges: [] };
      // Triggers first: one that is firing holds its row until its run exists, and that run must stop too.
      this.timers.set(work, id, after.channel, graph);
      this.listeners.set(work, id, after.channel, graph);
      work.write((db) => this.history.stopAll(db, id, reasonToStop(after)));
    }
    if (!after.deleted) return;
    work.write((db) => this.history.forget(db, id));
    // What an app deletes, its person can have back whole.
    if (work.origin.actor.kind !== 'app') work.write((db) => forgetMemory(db, id));
  }
}

function reasonToStop({ enabled, stoppedWith }: Sponsored): string {
  if (enabled) return 'The automation was changed during the run.';
  return stoppedWith ? 'The connection of the app behind it ended.' : 'The automation was switched off.';
}
