import { Injectable } from '@nestjs/common';
import { ChannelDeleted } from '@stagedoor/accounts';
import { Journal, Reactions } from '@stagedoor/journal';
import { DataSource } from 'typeorm';
import { Urls } from '../url/urls';
import { WidgetDeleted } from '../widget/widget';
import { DisplayRow } from './display.view';
import { DISPLAY_KINDS, OverlayDeleted } from './overlay';

/** Takes a deleted channel's overlays and widgets with it, those that were deleted earlier too. */
@Injectable()
export class DisplayErasure {
  constructor(journal: Journal, database: DataSource, urls: Urls, reactions: Reactions) {
    reactions.on('displays-erase', [ChannelDeleted], async (channel) => {
      for (const { id, kind } of await database.manager.findBy(DisplayRow, { channel })) {
        await journal.transact(async (work) => {
          work.attribute({ channel });
          await work.change(DISPLAY_KINDS[kind].decider, id, (display) =>
            display?.deleted ? [] : [(kind === 'overlay' ? OverlayDeleted : WidgetDeleted)({})],
          );
          await urls.revoke(work, id);
          work.erase(DISPLAY_KINDS[kind].decider, id);
        });
      }
    });
  }
}
