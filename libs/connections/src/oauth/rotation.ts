import { Injectable } from '@nestjs/common';
import { Keyring, randomToken, Settings } from '@stagedoor/gate';
import { Jobs, Journal } from '@stagedoor/journal';
import { later, MINUTE, now, SECOND } from '@stagedoor/kernel';
import { DataSource, IsNull, LessThan, Not } from 'typeorm';
import { actAsApp, standing } from '../connection/authority';
import { connections } from '../connection/connection';
import { RefreshRepeated } from '../connection/connection.events';
import { refresh, revoke } from '../connection/connection.rules';
import { endConnection } from '../ending/end-connection';
import { keyOf, OAuthRecords, OAuthRow } from './records';

const KIND = 'RefreshToken';

/**
 * Rotates refresh tokens in place of the library, whose only way to tolerate parallel refreshes is to fork the
 * family. Here each token has exactly one successor, so a thief and the app cannot both carry on unnoticed.
 */
@Injectable()
export class Rotation {
  private readonly grace: number;

  constructor(
    private readonly journal: Journal,
    private readonly records: OAuthRecords,
    private readonly keyring: Keyring,
    settings: Settings,
    database: DataSource,
    jobs: Jobs,
  ) {
    this.grace = settings.refreshGraceSeconds * SECOND;
    jobs.sweep('successors-forget', MINUTE, async () => {
      const stale = { successor: Not(IsNull()), usedAt: LessThan(later(now(), -this.grace)) };
      await database.manager.update(OAuthRow, stale, { successor: null });
    });
  }

  /** The token that follows one that the library has accepted, or nothing if the connection is over. */
  successorOf(token: string, id: string): Promise<string | undefined> {
    const purpose = `successor ${token}`;
    return this.journal.transact(async (work) => {
      // The stream is loaded before the record, so a refresh that lands between the two moves the fence.
      await actAsApp(work, id);
      const record = await this.records.find(KIND, token);
      if (!record || !(await standing(work, id))) return undefined;

      if (!record.usedAt) {
        const next = randomToken();
        await work.change(connections, id, refresh);
        work.write(async (db) => {
          const used = { usedAt: work.now, successor: this.keyring.encrypt(purpose, next) };
          await db.update(OAuthRow, keyOf(KIND, token), used);
          await this.records.add(db, KIND, next, record.payload, record.expiresAt);
        });
        return next;
      }
      if (record.successor !== null && work.now < later(record.usedAt, this.grace)) {
        work.record(RefreshRepeated({}));
        return this.keyring.decrypt(purpose, record.successor) as string;
      }
      await endConnection(work, id, revoke('token_reused'));
      return undefined;
    });
  }
}
