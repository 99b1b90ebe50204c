import { Injectable } from '@nestjs/common';
import { Settings, type AppCallers, type Caller } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { now } from '@stagedoor/kernel';
import { actAsApp, authorityOf } from '../connection/authority';
import { connections, isLive } from '../connection/connection';
import { OAuthRecords } from './records';
import { resourceOf } from './resource';

/** A token only names a connection. What it may do is read from there, on every call. */
@Injectable()
export class TokenCallers implements AppCallers {
  constructor(
    private readonly records: OAuthRecords,
    private readonly journal: Journal,
    private readonly settings: Settings,
  ) {}

  async find(accessToken: string): Promise<Caller | undefined> {
    const record = await this.records.find('AccessToken', accessToken);
    const id = record?.connection;
    if (!id || record.payload.aud !== resourceOf(this.settings.publicUrl)) return undefined;
    const connection = await this.journal.read(connections, id);
    if (!connection || !isLive(connection, now())) return undefined;
    return {
      kind: 'app',
      async identify(work, named) {
        await actAsApp(work, id);
        return [await authorityOf(work, id, named)];
      },
    };
  }
}
