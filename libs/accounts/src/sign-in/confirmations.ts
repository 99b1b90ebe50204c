import { Injectable } from '@nestjs/common';
import { digestOf, type Browser } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { later, MINUTE, now, Refusal } from '@stagedoor/kernel';
import { DataSource, MoreThan } from 'typeorm';
import { hasTwoFactor, personIn } from '../person/person';
import { ConfirmationRow } from './session.tables';
import { isSecondFactor, sessionKeyOf } from './sessions';
import { IdentityConfirmed, type Method } from './sign-in.events';

const LIFE = 5 * MINUTE;

/** Fresh proofs of identity: for one consent request alone or, without one, for account and connection changes. */
@Injectable()
export class Confirmations {
  constructor(private readonly database: DataSource) {}

  async note(work: Work, browser: Browser, person: string, method: Method, request?: string): Promise<void> {
    if (hasTwoFactor(await personIn(work, person)) && !isSecondFactor(method)) {
      throw new Refusal(
        'confirmation_required',
        'With two-factor on, confirm with a passkey, an authenticator code or a recovery code.',
      );
    }
    const row = { ...keyOf(browser, request), expiresAt: later(work.now, LIFE) };
    work.record(IdentityConfirmed({ method }));
    work.write((db) => db.upsert(ConfirmationRow, row, ['session', 'purpose']));
  }

  async require(browser: Browser, request?: string): Promise<void> {
    const where = { ...keyOf(browser, request), expiresAt: MoreThan(now()) };
    if (!(await this.database.manager.existsBy(ConfirmationRow, where))) {
      throw new Refusal('confirmation_required', 'Confirm that it is you first.');
    }
  }

  forget(work: Work, browser: Browser): void {
    work.write((db) => db.delete(ConfirmationRow, { session: sessionKeyOf(browser) }));
  }
}

function keyOf(browser: Browser, request: string | undefined): { session: string; purpose: string } {
  return {
    session: sessionKeyOf(browser),
    purpose: request === undefined ? 'account' : `consent ${digestOf(request)}`,
  };
}
