import { Injectable } from '@nestjs/common';
import { channelIn, Notifier } from '@stagedoor/accounts';
import { Keyring } from '@stagedoor/gate';
import { Journal, type Work } from '@stagedoor/journal';
import { now, pages } from '@stagedoor/kernel';
import type { StreamReport } from '@stagedoor/platforms';
import { DataSource, Not } from 'typeorm';
import { hookups, PlatformConnected, PlatformDisconnected, PlatformLapsed } from './hookup';
import { LinkRow, type Link } from './link.tables';
import { PlatformApps } from './platform-apps';
import { traitsOf, type LinkName } from './platforms';

type NewLink = Pick<LinkRow, 'channel' | 'platform' | 'place' | 'trusted'> & { settings: object };

/** Stores the links, and their credentials. */
@Injectable()
export class Links {
  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    private readonly keyring: Keyring,
    private readonly notifier: Notifier,
    private readonly apps: PlatformApps,
  ) {}

  /** One whose worker has died is no longer connected, whatever that worker last wrote. */
  of(channel: string): Promise<Omit<LinkRow, 'settings' | 'trusted'>[]> {
    return this.database.query(
      `SELECT channel, platform, revision, place, detail, report,
              CASE WHEN state = 'connected' AND held_until < now() THEN 'connecting' ELSE state END AS state
       FROM platform_links WHERE channel = $1 ORDER BY platform DESC`,
      [channel],
    );
  }

  async save(work: Work, { settings, ...link }: NewLink): Promise<void> {
    await work.change(hookups, link.channel, () => [PlatformConnected(link)]);
    const fresh = { revision: work.call, state: 'connecting', detail: null, report: null } as const;
    const row = { ...link, ...fresh, settings: this.keyring.encrypt('link', settings) };
    work.write((db) => db.upsert(LinkRow, row, ['channel', 'platform']));
  }

  async remove(work: Work, channel: string, platform: LinkName): Promise<void> {
    await work.change(hookups, channel, () => [PlatformDisconnected({ platform })]);
    work.write((db) => db.delete(LinkRow, { channel, platform }));
  }

  /** Read anew for each session, as tokens change, and so can the app's credentials. */
  async settingsOf({ revision }: Link): Promise<{ settings: object; trusted: boolean }> {
    const { platform, settings, trusted } = await this.database.manager.findOneByOrFail(LinkRow, {
      revision,
    });
    return {
      settings: { ...(this.keyring.decrypt('link', settings) as object), app: await this.apps.of(platform) },
      trusted,
    };
  }

  async saveSettings({ revision }: Link, settings: object): Promise<void> {
    await this.database.manager.update(
      LinkRow,
      { revision },
      { settings: this.keyring.encrypt('link', { ...settings, app: undefined }) },
    );
  }

  async setState(
    { revision }: Link,
    state: 'connected' | 'connecting',
    detail: string | null,
  ): Promise<void> {
    await this.database.manager.update(
      LinkRow,
      { revision, state: Not('needs_reconnection' as const) },
      { state, detail },
    );
  }

  async report({ revision }: Link, report: StreamReport): Promise<void> {
    await this.database.query(
      `UPDATE platform_links SET report = coalesce(report, '{}') || $2 WHERE revision = $1`,
      [revision, JSON.stringify({ ...report, at: now() })],
    );
  }

  /** Stops trying, and tells those who can connect it again. */
  lapse({ channel: id, platform, revision }: Link, detail: string): Promise<void> {
    return this.journal.transact(async (work) => {
      if ((await work.load(hookups, id))?.[platform] !== revision) return;
      const channel = await channelIn(work, id);
      work.attribute({ channel: id });
      await work.change(hookups, id, () => [PlatformLapsed({ platform })]);
      work.write((db) => db.update(LinkRow, { revision }, { state: 'needs_reconnection', detail }));
      await this.notifier.tellHolders(work, channel, 'connections:edit', {
        kind: 'platform_lapsed',
        title: `${traitsOf(platform).title} needs reconnection in “${channel.name}”`,
        text: `${detail} Nothing comes in from it or goes out to it until someone connects it again.`,
        page: pages.channel(id, 'platforms'),
      });
    });
  }
}
