import { Injectable } from '@nestjs/common';
import { connectionIn, isDistrusted, Leftovers, type Leftover } from '@stagedoor/connections';
import { Journal, olderThan, type Work } from '@stagedoor/journal';
import { checkAccess, type Paging } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { contentOf, DISPLAY_KINDS } from '../overlay/overlay';
import { needsToSee } from '../widget/widget';
import { displayUrls, OverlayUrlGiven, RecipientRow } from './display-url';
import { mayRead, Urls } from './urls';

/** If it shows more than the new consent covers, the old connection stays on it too, and so its notice offers to rotate it. */
async function carryOver(work: Work, id: string, from: string): Promise<void> {
  const url = await work.load(displayUrls, id);
  if (!url?.recipients.includes(from)) return;
  const needs = (await contentOf(work, url.kind, id)).flatMap(({ widget }) => needsToSee(widget));
  const covered = await mayRead(work, work.origin.connection ?? '', url.channel, needs);
  await work.change(displayUrls, id, () => [OverlayUrlGiven({ insteadOf: covered ? from : undefined })]);
}

/** Offers the URLs that an app was given for rotation, and rotates them unasked once the app is distrusted. */
@Injectable()
export class UrlLeftovers {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly urls: Urls,
    leftovers: Leftovers,
  ) {
    leftovers.registerStanding('overlay-url', {
      list: (connection, page) => this.list(connection, page),
      release: (connection) => this.release(connection),
      carryOver,
      async obstacleToClearing(work, { id, channel }, authority) {
        const { kind = 'overlay' } = (await work.load(displayUrls, id)) ?? {};
        return checkAccess(authority, {
          channel,
          needs: [{ right: DISPLAY_KINDS[kind].editing.permission }],
          writes: true,
        });
      },
      clear: (work, id) => urls.rotate(work, id),
    });
  }

  private async list(connection: string, page: Paging): Promise<Leftover[]> {
    const leftovers: Leftover[] = [];
    for (const { id, kind, channel, works } of await this.database.manager.find(
      RecipientRow,
      olderThan(page, { connection }),
    )) {
      const display = await this.journal.read(DISPLAY_KINDS[kind].decider, id);
      leftovers.push({
        id,
        kind: 'overlay-url',
        of: kind,
        channel,
        name: display?.deleted === false ? display.title : `A deleted ${kind}`,
        state: works ? 'standing' : 'cleared',
      });
    }
    return leftovers;
  }

  private async release(connection: string): Promise<void> {
    const given = await this.database.manager.findBy(RecipientRow, { connection, works: true });
    if (given.length === 0) return;
    await this.journal.transact(async (work) => {
      if (!(await isDistrusted(work, connection))) return;
      const { owner: person } = await connectionIn(work, connection);
      for (const { id, channel } of given) {
        work.attribute({ person, connection, channel });
        if ((await work.load(displayUrls, id))?.recipients.includes(connection))
          await this.urls.rotate(work, id);
      }
    });
  }
}
