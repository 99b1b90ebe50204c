import { Injectable } from '@nestjs/common';
import type { Work } from '@stagedoor/journal';
import { notFound } from '@stagedoor/kernel';
import { RunHistory } from '../run/run-history';
import { Timers } from '../run/timers';
import { automations, type Automation } from './automation';
import type { Rule } from './automation.rules';
import { GraphVault } from './graph-vault';

/** An id from another channel reads as not found. */
export async function automationIn(work: Work, channel: string, id: string): Promise<Automation> {
  const automation = await work.load(automations, id);
  if (automation?.channel !== channel || automation.deleted) throw notFound('automation in this channel');
  return automation;
}

/** Changes an automation and, in the same commit, its timers and the runs that are under way. */
@Injectable()
export class AutomationStore {
  constructor(
    private readonly vault: GraphVault,
    private readonly timers: Timers,
    private readonly history: RunHistory,
  ) {}

  async apply(work: Work, id: string, rule: Rule): Promise<void> {
    const before = await work.load(automations, id);
    const after = await work.change(automations, id, rule);
    if (!after) return;

    if (after.enabled !== before?.enabled || after.graph !== before.graph) {
      // Timers first: one that is firing holds its row until its run exists, and that run must stop too.
      this.timers.set(
        work,
        id,
        after.channel,
        after.enabled ? this.vault.open(after) : { nodes: [], edges: [] },
      );
      work.write((db) => this.history.stopAll(db, id, reasonToStop(after)));
    }
    if (after.deleted) work.write((db) => this.history.forget(db, id));
  }
}

function reasonToStop({ enabled, stoppedWith }: Automation): string {
  if (enabled) return 'The automation was changed during the run.';
  return stoppedWith ? 'The connection of the app behind it ended.' : 'The automation was switched off.';
}
