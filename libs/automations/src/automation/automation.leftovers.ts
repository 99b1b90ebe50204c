import { Injectable } from '@nestjs/common';
import { connectionIn, keeps, Leftovers, type Leftover, type LeftoverKind } from '@stagedoor/connections';
import { Journal, olderThan, type Work } from '@stagedoor/journal';
import {
  checkAccess,
  demandOf,
  notFound,
  type Authority,
  type Paging,
  type Refusal,
} from '@stagedoor/kernel';
import { DataSource, Equal, IsNull, Or } from 'typeorm';
import { needsOf } from '../graph/graph';
import { takeStep } from '../run/step.operation';
import { automations, KIND } from './automation';
import { AutomationStore } from './automation-store';
import { keepAutomation } from './automation.commands';
import { carryOver, keep, needsToChange, release } from './automation.rules';
import { SponsorshipRow } from './automation.view';
import { GraphVault } from './graph-vault';

/** The automations' part in the Disconnect dialog, the cascade and the notices. */
@Injectable()
export class AutomationLeftovers implements LeftoverKind {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly store: AutomationStore,
    private readonly vault: GraphVault,
    leftovers: Leftovers,
  ) {
    leftovers.register(KIND, this);
  }

  async list(connection: string, page: Paging): Promise<Leftover[]> {
    const rows = await this.database.manager.find(SponsorshipRow, olderThan(page, { connection }));
    const leftovers: Leftover[] = [];
    for (const { id, fate } of rows) {
      const automation = await this.journal.read(automations, id);
      if (!automation) continue;
      const { name, channel, enabled } = automation;
      leftovers.push({ id, kind: KIND, name, channel, state: fate ?? (enabled ? 'on' : 'off') });
    }
    return leftovers;
  }

  /** Saving is fenced on the connection, so once that has ended this list can only shrink. */
  async release(sponsor: string): Promise<void> {
    const owed = await this.database.manager.findBy(SponsorshipRow, {
      connection: sponsor,
      fate: Or(IsNull(), Equal('kept')),
    });
    for (const { id } of owed) {
      await this.journal.transact(async (work) => {
        const connection = await connectionIn(work, sponsor);
        const channel = (await work.load(automations, id))?.channel;
        work.attribute({ person: connection.owner, connection: sponsor, channel });
        await this.store.apply(
          work,
          id,
          release(sponsor, { kept: keeps(connection, id), distrusted: connection.distrusted }),
        );
      });
    }
  }

  async obstacle(work: Work, id: string, authority: Authority): Promise<Refusal | undefined> {
    const automation = await work.load(automations, id);
    if (!automation) return notFound('automation');
    return checkAccess(
      authority,
      demandOf(takeStep, automation.channel, needsOf(this.vault.open(automation).nodes)),
    );
  }

  carryOver(work: Work, id: string, from: string): Promise<void> {
    return this.store.apply(work, id, carryOver(from));
  }

  async obstacleToAdopting(work: Work, id: string, authority: Authority): Promise<Refusal | undefined> {
    const automation = await work.load(automations, id);
    if (!automation) return notFound('automation');
    const asPerson = { ...work.origin, connection: null };
    const needs = [...needsToChange(automation, asPerson), ...needsOf(this.vault.open(automation).nodes)];
    return checkAccess(authority, demandOf(keepAutomation, automation.channel, needs));
  }

  adopt(work: Work, id: string): Promise<void> {
    return this.store.apply(work, id, keep);
  }
}
