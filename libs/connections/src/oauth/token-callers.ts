import { Injectable } from '@nestjs/common';
import { digestOf, Settings, type AppCaller, type AppCallers } from '@stagedoor/gate';
import { Journal, type Work } from '@stagedoor/journal';
import { LRUCache } from 'lru-cache';
import { actAsApp, authorityOf, standing } from '../connection/authority';
import { OAuthRecords } from './records';
import { resourceOf } from './resource';

/** A token only names a connection. What it may do is read from there, on every call. */
@Injectable()
export class TokenCallers implements AppCallers {
  /** A token ends only with its time or with its connection, so what it names can be remembered. */
  private readonly known = new LRUCache<string, { connection: string; expiresAt: Date }>({ max: 50_000 });

  constructor(
    private readonly records: OAuthRecords,
    private readonly journal: Journal,
    private readonly settings: Settings,
  ) {}

  async find(accessToken: string): Promise<AppCaller | undefined> {
    const token = this.known.get(digestOf(accessToken)) ?? (await this.lookUp(accessToken));
    if (!token) return undefined;
    const { connection, expiresAt } = token;
    const isLive = async (work: Work): Promise<boolean> =>
      work.now < expiresAt && (await standing(work, connection)) !== undefined;
    const stands = (): Promise<boolean> => this.journal.transact(isLive);
    // The cache can be behind in either direction. A wrong yes is caught by the call's own fence.
    if (!(await this.journal.glance(isLive)) && !(await stands())) return undefined;
    return {
      kind: 'app',
      connection,
      stands,
      async identify(work, named) {
        await actAsApp(work, connection);
        return [await authorityOf(work, connection, named)];
      },
    };
  }

  private async lookUp(accessToken: string): Promise<{ connection: string; expiresAt: Date } | undefined> {
    const { connection, expiresAt, payload } = (await this.records.find('AccessToken', accessToken)) ?? {};
    if (!connection || !expiresAt || payload?.aud !== resourceOf(this.settings.publicUrl)) return undefined;
    this.known.set(digestOf(accessToken), { connection, expiresAt });
    return { connection, expiresAt };
  }
}
