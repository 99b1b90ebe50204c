import { Injectable } from '@nestjs/common';
import { connections, keeps, Leftovers, type Leftover, type LeftoverKind } from '@stagedoor/connections';
import { Journal, olderThan } from '@stagedoor/journal';
import type { Paging } from '@stagedoor/kernel';
import { DataSource, IsNull } from 'typeorm';
import { automations, KIND, release } from './automation';
import { AutomationStore } from './automation-store';
import { SponsorshipRow } from './automation.view';

/** The automations' part in the Disconnect dialog and in the cascade. */
@Injectable()
export class AutomationLeftovers implements LeftoverKind {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly store: AutomationStore,
    leftovers: Leftovers,
  ) {
    leftovers.register(this);
  }

  async list(connection: string, page: Paging): Promise<Leftover[]> {
    const leftovers: Leftover[] = [];
    for (const { id, fate } of await this.database.manager.find(
      SponsorshipRow,
      olderThan(page, { connection }),
    )) {
      const automation = await this.journal.read(automations, id);
      if (!automation) continue;
      const { name, channel, enabled } = automation;
      leftovers.push({ id, kind: KIND, name, channel, state: fate ?? (enabled ? 'on' : 'off') });
    }
    return leftovers;
  }

  /** Saving is fenced on the connection, so once that has ended this list can only shrink. */
  async release(sponsor: string): Promise<void> {
    const connection = await this.journal.read(connections, sponsor);
    if (!connection) return;
    const owed = await this.database.manager.findBy(SponsorshipRow, { connection: sponsor, fate: IsNull() });
    for (const { id } of owed) {
      await this.journal.transact(async (work) => {
        const channel = (await work.load(automations, id))?.channel;
        work.attribute({ person: connection.owner, connection: sponsor, channel });
        await this.store.apply(work, id, release(sponsor, keeps(connection, KIND, id)));
      });
    }
  }
}
