import { Injectable } from '@nestjs/common';
import { digestOf, randomToken, type Browser } from '@stagedoor/gate';
import { Jobs, type Work } from '@stagedoor/journal';
import { DAY, HOUR, later, MINUTE, now, Refusal } from '@stagedoor/kernel';
import { DataSource, LessThan, MoreThan } from 'typeorm';
import { ConfirmationRow, SessionRow } from './session.tables';

const SESSION_LIFE = 30 * DAY;
const CONFIRMATION_LIFE = 5 * MINUTE;

@Injectable()
export class Sessions {
  constructor(
    private readonly database: DataSource,
    jobs: Jobs,
  ) {
    jobs.sweep('sessions-forget', HOUR, async () => {
      for (const table of [SessionRow, ConfirmationRow]) {
        await database.manager.delete(table, { expiresAt: LessThan(now()) });
      }
    });
  }

  async personOf(browser: Browser): Promise<string | undefined> {
    if (browser.session === undefined) return undefined;
    const where = { digest: keyOf(browser), expiresAt: MoreThan(now()) };
    return (await this.database.manager.findOneBy(SessionRow, where))?.person;
  }

  /** Always with a new token, in place of any that the browser had. */
  start(work: Work, browser: Browser, person: string): void {
    const token = randomToken();
    const expiresAt = later(work.now, SESSION_LIFE);
    work.write(async (db) => {
      await db.delete(SessionRow, { digest: keyOf(browser) });
      await db.insert(SessionRow, { digest: digestOf(token), person, expiresAt });
    });
    work.afterCommit(() => {
      browser.keepSession({ token, expiresAt });
    });
  }

  end(work: Work, browser: Browser): void {
    work.write((db) => db.delete(SessionRow, { digest: keyOf(browser) }));
    work.afterCommit(() => {
      browser.keepSession(undefined);
    });
  }

  /** Notes a proof of identity: for one consent request alone or, without one, for account and connection changes. */
  confirm(work: Work, browser: Browser, request?: string): void {
    const row = { ...confirmationOf(browser, request), expiresAt: later(work.now, CONFIRMATION_LIFE) };
    work.write((db) => db.upsert(ConfirmationRow, row, ['session', 'purpose']));
  }

  async requireConfirmation(browser: Browser, request?: string): Promise<void> {
    const where = { ...confirmationOf(browser, request), expiresAt: MoreThan(now()) };
    if (!(await this.database.manager.existsBy(ConfirmationRow, where))) {
      throw new Refusal('confirmation_required', 'High-risk rights need your password again.');
    }
  }
}

function keyOf(browser: Browser): string {
  return digestOf(browser.session ?? '');
}

function confirmationOf(browser: Browser, request: string | undefined): { session: string; purpose: string } {
  return {
    session: keyOf(browser),
    purpose: request === undefined ? 'account' : `consent ${digestOf(request)}`,
  };
}
