import { Injectable } from '@nestjs/common';
import { Keyring } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { DataSource } from 'typeorm';
import { platformApps, PlatformAppSaved } from './hookup';
import { AppRow } from './link.tables';
import type { LinkName } from './platforms';

/** The credentials with which this server is known to a platform, for all of its channels. */
@Injectable()
export class PlatformApps {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
  ) {}

  async of(platform: LinkName): Promise<unknown> {
    const row = await this.database.manager.findOneBy(AppRow, { platform });
    return row ? this.keyring.decrypt('platform app', row.credentials) : undefined;
  }

  async save(work: Work, platform: LinkName, app: object): Promise<void> {
    await work.change(platformApps, platform, () => [PlatformAppSaved({})]);
    work.write((db) =>
      db.upsert(AppRow, { platform, credentials: this.keyring.encrypt('platform app', app) }, ['platform']),
    );
  }
}
