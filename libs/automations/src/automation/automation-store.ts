import { Injectable } from '@nestjs/common';
import { SponsoredStore, Sponsorships, type Sponsored } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import { demandOf, type Demand, type Origin } from '@stagedoor/kernel';
import { needsOf } from '../graph/graph';
import { EventTriggers } from '../run/event-triggers';
import { RunHistory } from '../run/run-history';
import { takeStep } from '../run/step.operation';
import { Timers } from '../run/timers';
import { automations, needsToChange } from './automation';
import { GraphVault } from './graph-vault';

export const BUILDING = { permission: 'automations:create', feature: 'feature:automations' } as const;

/** Changes an automation and, in the same commit, its triggers and the runs that are under way. */
@Injectable()
export class AutomationStore extends SponsoredStore {
  readonly kind = automations;
  protected readonly perChannel = 1000;

  constructor(
    private readonly vault: GraphVault,
    private readonly timers: Timers,
    private readonly triggers: EventTriggers,
    private readonly history: RunHistory,
    sponsorships: Sponsorships,
  ) {
    super();
    sponsorships.register(this);
  }

  demandToAct(automation: Sponsored): Demand {
    return demandOf(takeStep, automation.channel, needsOf(this.vault.open(automation).nodes));
  }

  demandToKeep(automation: Sponsored, person: Origin): Demand {
    const needs = [...needsToChange(automation, person), ...needsOf(this.vault.open(automation).nodes)];
    return demandOf({ kind: 'command', guard: BUILDING }, automation.channel, needs);
  }

  protected changed(work: Work, id: string, after: Sponsored, before: Sponsored | undefined): void {
    if (after.enabled !== before?.enabled || after.content !== before.content) {
      const graph = after.enabled ? this.vault.open(after) : { nodes: [], edges: [] };
      // Triggers first: one that is firing holds its row until its run exists, and that run must stop too.
      this.timers.set(work, id, after.channel, graph);
      this.triggers.set(work, id, after.channel, graph);
      work.write((db) => this.history.stopAll(db, id, reasonToStop(after)));
    }
    if (after.deleted) work.write((db) => this.history.forget(db, id));
  }
}

function reasonToStop({ enabled, stoppedWith }: Sponsored): string {
  if (enabled) return 'The automation was changed during the run.';
  return stoppedWith ? 'The connection of the app behind it ended.' : 'The automation was switched off.';
}
