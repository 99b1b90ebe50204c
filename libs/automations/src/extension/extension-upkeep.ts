import { Injectable } from '@nestjs/common';
import { ChannelDeleted } from '@stagedoor/accounts';
import { Leftovers } from '@stagedoor/connections';
import { Jobs, Journal, olderThan, Reactions } from '@stagedoor/journal';
import { checkAccess, demandOf, MINUTE, now } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { forgetMemory } from '../memory/memory';
import { RunHistory } from '../run/run-history';
import { ExtensionCarriedOver, ExtensionErased, extensions, isPresent } from './extension';
import { INSTALLING } from './extension.commands';
import { ExtensionRow } from './extension.view';
import { Installer } from './installer';

/** Offers an app's extensions at its disconnect, and erases the data of those whose time is up. */
@Injectable()
export class ExtensionUpkeep {
  constructor(
    private readonly journal: Journal,
    private readonly history: RunHistory,
    database: DataSource,
    installer: Installer,
    leftovers: Leftovers,
    jobs: Jobs,
    reactions: Reactions,
  ) {
    const { manager: db } = database;
    leftovers.registerStanding('extension', {
      list: async (connection, page) =>
        (await db.find(ExtensionRow, olderThan(page, { installer: connection }))).map(
          ({ id, title, channel, status }) => ({
            id,
            kind: 'extension',
            name: title,
            channel,
            state: status === 'installed' ? 'standing' : 'cleared',
          }),
        ),
      async carryOver(work, id) {
        await work.change(extensions, id, () => [ExtensionCarriedOver({})]);
      },
      obstacleToClearing: (_, { channel }, authority) =>
        Promise.resolve(
          checkAccess(
            authority,
            demandOf({ kind: 'command', guard: { ...INSTALLING, feature: null } }, channel),
          ),
        ),
      async clear(work, id) {
        const extension = await work.load(extensions, id);
        if (extension?.status === 'installed') await installer.uninstall(work, id, extension);
      },
    });
    jobs.sweep('extensions-erase', MINUTE, async () => {
      for (const { id } of await db.findBy(ExtensionRow, { restorableUntil: LessThanOrEqual(now()) }))
        await this.erase(id, false);
    });
    reactions.on('extensions-erase', [ChannelDeleted], async (channel) => {
      for (const { id } of await db.findBy(ExtensionRow, { channel })) await this.erase(id, true);
    });
  }

  private erase(id: string, evenIfPresent: boolean): Promise<void> {
    return this.journal.transact(async (work) => {
      const extension = await work.load(extensions, id);
      if (!extension || extension.status === 'erased' || (!evenIfPresent && isPresent(extension, work.now)))
        return;
      work.attribute({ channel: extension.channel });
      await work.change(extensions, id, () => [ExtensionErased({})]);
      work.erase(extensions, id);
      work.write((db) => forgetMemory(db, id));
      work.write((db) => this.history.forget(db, id));
    });
  }
}
