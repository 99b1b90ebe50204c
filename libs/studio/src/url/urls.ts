import { Injectable } from '@nestjs/common';
import { authorityOf, connectionIn } from '@stagedoor/connections';
import { digestOf, enforce, Keyring, randomToken, Settings, type CallContext } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { checkRights, type Need } from '@stagedoor/kernel';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { displayIn, type DisplayKind } from '../overlay/display';
import { contentOf } from '../overlay/overlay';

import { needsToSee } from '../widget/widget';
import {
  displayUrls,
  OverlayUrlGiven,
  OverlayUrlMade,
  OverlayUrlRevoked,
  OverlayUrlRotated,
} from './display-url';

export const OVERLAY_PATH = '/overlay';

const WARNING =
  'Treat this URL like a password: whoever has it sees all that it shows, without signing in. Put it into a browser source, and keep it out of chat and off stream. Only a person can rotate or revoke it.';

export const UrlGiven = z.object({ url: z.string().describe('A credential.'), warning: z.string() });
export type UrlGiven = z.output<typeof UrlGiven>;

export const UrlStatus = z.object({
  hasUrl: z.boolean(),
  givenTo: z.array(z.string()).describe('The names of the apps that were given its present URL.'),
});

@Entity('overlay_urls')
export class UrlRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: DisplayKind['name'];
  @Column('text') channel!: string;
  @Column('text') digest!: string;
  /** Encrypted. */
  @Column('text') secret!: string;
}

/** Whether a connection could read these by itself at present, and so gains nothing by a URL that shows them. */
export async function mayRead(
  work: Work,
  connection: string,
  channel: string,
  needs: readonly Need[],
): Promise<boolean> {
  return (
    needs.length === 0 ||
    !checkRights(await authorityOf(work, connection, channel), { channel, needs, writes: false })
  );
}

/** Makes, hands out and withdraws the URLs of overlays and widgets. */
@Injectable()
export class Urls {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  /** Hands the URL to a caller who may see all that it shows, and notes an app that gets it. */
  async give(
    context: CallContext,
    kind: DisplayKind,
    channel: string,
    id: string,
    { anew = false } = {},
  ): Promise<UrlGiven> {
    const { work, db, demand, authorities } = context;
    await displayIn(work, kind.decider, channel, id);
    demand((await contentOf(work, kind.name, id)).flatMap(({ widget }) => needsToSee(widget)));

    // The stream first: a rotation after that fails the fence, and so no app gets a URL without being noted.
    const { exists = false } = (await work.load(displayUrls, id)) ?? {};
    const row = exists && !anew ? await db.findOneBy(UrlRow, { id }) : null;
    if (!row) enforce(authorities, { channel, needs: [], writes: true });
    const secret = row
      ? String(this.keyring.decrypt('overlay url', row.secret))
      : await this.renew(work, { id, channel, kind: kind.name });

    const { connection } = work.origin;

    await work.change(displayUrls, id, (url) =>
      connection === null || url?.recipients.includes(connection) ? [] : [OverlayUrlGiven({})],
    );
    return { url: `${this.settings.publicUrl}${OVERLAY_PATH}/${secret}`, warning: WARNING };
  }

  /** Replaces a URL, and tells nobody the new one. */
  async rotate(work: Work, id: string): Promise<void> {
    const url = await work.load(displayUrls, id);
    if (url?.exists) await this.renew(work, { id, channel: url.channel, kind: url.kind });
  }

  async revoke(work: Work, id: string): Promise<void> {
    await work.change(displayUrls, id, (url) => (url?.exists ? [OverlayUrlRevoked({})] : []));
    work.write((db) => db.delete(UrlRow, { id }));
  }

  async statusOf(work: Work, id: string): Promise<z.output<typeof UrlStatus>> {
    const { exists: hasUrl = false, recipients = [] } = (await work.load(displayUrls, id)) ?? {};
    const names = recipients.map(async (connection) => (await connectionIn(work, connection)).appName);
    return { hasUrl, givenTo: [...new Set(await Promise.all(names))] };
  }

  find(secret: string): Promise<UrlRow | null> {
    return this.database.manager.findOneBy(UrlRow, { digest: digestOf(secret) });
  }

  private async renew(work: Work, place: Pick<UrlRow, 'id' | 'kind' | 'channel'>): Promise<string> {
    const secret = randomToken();
    await work.change(displayUrls, place.id, (url) => [
      url?.exists ? OverlayUrlRotated({}) : OverlayUrlMade(place),
    ]);
    const row = { ...place, digest: digestOf(secret), secret: this.keyring.encrypt('overlay url', secret) };
    work.write((db) => db.upsert(UrlRow, row, ['id']));
    return secret;
  }
}
