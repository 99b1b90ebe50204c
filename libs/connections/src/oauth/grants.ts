import { Injectable } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { Refusal, SECOND } from '@stagedoor/kernel';
import { errors, type AdapterPayload } from 'oidc-provider';
import { actAsApp, standing } from '../connection/authority';
import { connections } from '../connection/connection';
import { grantAccess, revoke } from '../connection/connection.rules';
import { endConnection } from '../ending/end-connection';
import { keyOf, OAuthRecords, OAuthRow } from './records';
import { resourceOf } from './resource';

/** What the library calls a grant is a connection, and is stored nowhere but in its stream. */
@Injectable()
export class Grants {
  constructor(
    private readonly journal: Journal,
    private readonly records: OAuthRecords,
    private readonly settings: Settings,
  ) {}

  async find(id: string): Promise<AdapterPayload | undefined> {
    const connection = await this.journal.transact((work) => standing(work, id));
    if (!connection) return undefined;
    const scope = connection.groups.join(' ');
    return {
      jti: id,
      kind: 'Grant',
      accountId: connection.owner,
      clientId: connection.app,
      openid: { scope },
      resources: { [resourceOf(this.settings.publicUrl)]: scope },
      exp: Math.ceil(connection.expiresAt.getTime() / SECOND),
    };
  }

  /** Uses a code up. A second use, even a parallel one, ends the connection (RFC 6749 §4.1.2). */
  async redeem(code: string): Promise<void> {
    const id = (await this.records.find('AuthorizationCode', code))?.connection;
    if (!id) throw new errors.InvalidGrant('authorization code not found');
    try {
      await this.journal.transact(async (work) => {
        await actAsApp(work, id);
        await work.change(connections, id, grantAccess);
        work.write(async (db) => {
          if (!(await this.records.use(db, 'AuthorizationCode', code)))
            throw new Refusal('conflict', 'Used.');
          await db.update(OAuthRow, keyOf('AuthorizationCode', code), { expiresAt: null });
        });
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.end(id, 'code_reused');
      throw new errors.InvalidGrant('authorization code already consumed');
    }
  }

  async end(id: string, reason: 'app_signed_out' | 'code_reused'): Promise<void> {
    await this.journal.transact(async (work) => {
      await actAsApp(work, id);
      await endConnection(work, id, revoke(reason));
    });
  }
}
