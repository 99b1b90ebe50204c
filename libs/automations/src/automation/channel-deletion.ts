import { Injectable } from '@nestjs/common';
import { ChannelDeleted } from '@stagedoor/accounts';
import { Journal, Reactions } from '@stagedoor/journal';
import { DataSource } from 'typeorm';
import { automations } from './automation';
import { AutomationStore } from './automation-store';
import { AutomationErased } from './automation.events';
import { AutomationRow } from './automation.view';

/** A deleted channel takes its automations with it, those that were deleted earlier included. */
@Injectable()
export class ChannelDeletion {
  constructor(reactions: Reactions, journal: Journal, database: DataSource, store: AutomationStore) {
    reactions.on('automations-erase', [ChannelDeleted], async (channel) => {
      for (const { id } of await database.manager.findBy(AutomationRow, { channel })) {
        await journal.transact(async (work) => {
          work.attribute({ channel });
          await store.apply(work, id, () => [AutomationErased({})]);
          work.erase(automations, id);
        });
      }
    });
  }
}
