import { Injectable } from '@nestjs/common';
import { Settings, type AppCallers, type Caller } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { actAsApp, authorityOf, standing } from '../connection/authority';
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
    if (!(await this.journal.transact((work) => standing(work, id)))) return undefined;
    return {
      kind: 'app',
      async identify(work, named) {
        await actAsApp(work, id);
        return [await authorityOf(work, id, named)];
      },
    };
  }
}
