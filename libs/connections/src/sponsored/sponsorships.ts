import { Injectable } from '@nestjs/common';
import { ChannelDeleted } from '@stagedoor/accounts';
import { Journal, olderThan, Reactions, type Work } from '@stagedoor/journal';
import { checkRights, notFound, type Paging } from '@stagedoor/kernel';
import { DataSource, Equal, IsNull, Or } from 'typeorm';
import { connectionIn } from '../connection/authority';
import { keeps } from '../connection/connection';
import type { Leftover } from '../leftovers/leftover';
import { Leftovers } from '../leftovers/leftovers';
import { Undoing } from '../leftovers/undoing';
import type { Sponsored } from './sponsored';
import type { SponsoredStore } from './sponsored-store';
import { undoOf } from './sponsored-undo';
import { carryOver, keep, release } from './sponsored.rules';
import { SponsoredRow, SponsorshipRow } from './sponsored.view';

/** Few enough that the embedded database, which serves nobody else during a transaction, is soon free again. */
const PER_COMMIT = 25;

/** Gives each kind of sponsored thing its part in the Disconnect dialog, the cascade and a channel's deletion. */
@Injectable()
export class Sponsorships {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly leftovers: Leftovers,
    private readonly reactions: Reactions,
    private readonly undoing: Undoing,
  ) {}

  register(store: SponsoredStore): void {
    const { kind } = store;
    const load = async (work: Work, id: string): Promise<Sponsored> => {
      const thing = await work.load(kind, id);
      if (!thing) throw notFound(kind.noun);
      return thing;
    };
    this.leftovers.registerRunning(kind.name, {
      list: (connection, page) => this.list(store, connection, page),
      release: (connection) => this.release(store, connection),
      obstacle: async (work, id, authority) =>
        checkRights(authority, await store.demandToAct(work, await load(work, id))),
      carryOver: (work, id, from) => store.apply(work, id, carryOver(kind, from)),
      obstacleToAdopting: async (work, id, authority) =>
        checkRights(
          authority,
          await store.demandToKeep(work, await load(work, id), { ...work.origin, connection: null }),
        ),
      adopt: (work, id) => store.apply(work, id, keep(kind)),
    });
    this.undoing.register(undoOf(store, this.database.manager));
    this.reactions.on(`${kind.name}s-erase`, [ChannelDeleted], (channel) => this.erase(store, channel));
  }

  private async list({ kind }: SponsoredStore, connection: string, page: Paging): Promise<Leftover[]> {
    const rows = await this.database.manager.find(
      SponsorshipRow,
      olderThan(page, { connection, kind: kind.name }),
    );
    const leftovers: Leftover[] = [];
    for (const { id, fate } of rows) {
      const thing = await this.journal.read(kind, id);
      if (!thing) continue;
      const { name, channel, enabled } = thing;
      leftovers.push({ id, kind: kind.name, name, channel, state: fate ?? (enabled ? 'on' : 'off') });
    }
    return leftovers;
  }

  /** Saving is fenced on the connection, so once that has ended this list can only shrink. */
  private async release(store: SponsoredStore, sponsor: string): Promise<void> {
    const { kind } = store;
    const owed = await this.database.manager.findBy(SponsorshipRow, {
      connection: sponsor,
      kind: kind.name,
      fate: Or(IsNull(), Equal('kept')),
    });
    for (let start = 0; start < owed.length; start += PER_COMMIT) {
      await this.journal.transact(async (work) => {
        const connection = await connectionIn(work, sponsor);
        for (const { id } of owed.slice(start, start + PER_COMMIT)) {
          const channel = (await work.load(kind, id))?.channel;
          work.attribute({ person: connection.owner, connection: sponsor, channel });
          const end = { kept: keeps(connection, id), distrusted: connection.distrusted };
          await store.apply(work, id, release(kind, sponsor, end));
        }
      });
    }
  }

  /** Those that were deleted earlier are erased too. */
  private async erase(store: SponsoredStore, channel: string): Promise<void> {
    const { kind } = store;
    for (const { id } of await this.database.manager.findBy(SponsoredRow, { channel, kind: kind.name })) {
      await this.journal.transact(async (work) => {
        work.attribute({ channel });
        await store.apply(work, id, () => [kind.record.Erased({})]);
        work.erase(kind, id);
      });
    }
  }
}
