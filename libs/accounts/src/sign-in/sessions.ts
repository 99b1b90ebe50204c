import { Injectable } from '@nestjs/common';
import { digestOf, randomToken, type Browser } from '@stagedoor/gate';
import { Jobs, newId, type Work } from '@stagedoor/journal';
import { DAY, HOUR, later, MINUTE, now, Refusal } from '@stagedoor/kernel';
import Bowser from 'bowser';
import { DataSource, LessThan, MoreThan, Not } from 'typeorm';
import { InvitationRow } from '../invitation/invitations';
import { hasTwoFactor, personIn } from '../person/person';
import { ConfirmationRow, SessionRow } from './session.tables';
import { SignedIn, type Method } from './sign-in.events';
import { SpentTicketRow } from './tickets';

const LIFE = 30 * DAY;
const TIME_FOR_CODE = 10 * MINUTE;
const SEEN_PRECISION = 5 * MINUTE;

export function sessionKeyOf(browser: Browser): string {
  return digestOf(browser.session ?? '');
}

@Injectable()
export class Sessions {
  constructor(
    private readonly database: DataSource,
    jobs: Jobs,
  ) {
    jobs.sweep('sign-ins-forget', HOUR, async () => {
      for (const table of [SessionRow, ConfirmationRow, SpentTicketRow, InvitationRow]) {
        await database.manager.delete(table, { expiresAt: LessThan(now()) });
      }
    });
  }

  async find(browser: Browser): Promise<SessionRow | null> {
    if (browser.session === undefined) return null;
    const db = this.database.manager;
    const digest = sessionKeyOf(browser);
    const session = await db.findOneBy(SessionRow, { digest, expiresAt: MoreThan(now()) });
    if (session && later(session.seenAt, SEEN_PRECISION) < now()) {
      await db.update(SessionRow, { digest }, { seenAt: now(), address: browser.address });
    }
    return session;
  }

  /** Signs a browser in, or half-way if a second factor is still owed. It always gets a new token. */
  async start(work: Work, browser: Browser, id: string, method: Method): Promise<{ awaitsCode: boolean }> {
    const person = await personIn(work, id);
    if (person.status !== 'active')
      throw new Refusal('account_disabled', 'An admin has disabled this account.');
    const awaitsCode = hasTwoFactor(person) && !isSecondFactor(method);
    const token = randomToken();
    const expiresAt = later(work.now, awaitsCode ? TIME_FOR_CODE : LIFE);
    const session = {
      id: newId(),
      digest: digestOf(token),
      person: id,
      lockouts: person.lockouts.length,
      awaitsCode,
    };
    const seen = {
      device: deviceOf(browser),
      address: browser.address,
      startedAt: work.now,
      seenAt: work.now,
    };

    work.attribute({ actor: { kind: 'person' }, person: id });
    if (!awaitsCode) work.record(SignedIn({ method }));
    work.write(async (db) => {
      await db.delete(SessionRow, { digest: sessionKeyOf(browser) });
      await db.insert(SessionRow, { ...session, ...seen, expiresAt });
    });
    work.afterCommit(() => {
      browser.keepSession({ token, expiresAt });
    });
    return { awaitsCode };
  }

  end(work: Work, browser: Browser): void {
    work.write((db) => db.delete(SessionRow, { digest: sessionKeyOf(browser) }));
    work.afterCommit(() => {
      browser.keepSession(undefined);
    });
  }

  endOthers(work: Work, browser: Browser, person: string): void {
    work.write((db) => db.delete(SessionRow, { person, digest: Not(sessionKeyOf(browser)) }));
  }
}

export function isSecondFactor(method: Method): boolean {
  return method === 'passkey' || method === 'code';
}

function deviceOf({ userAgent }: Browser): string {
  const { browser, os } = Bowser.parse(userAgent.slice(0, 500) || '-');
  const parts = [browser.name, os.name].filter(Boolean);
  return parts.length > 0 ? parts.join(' on ').slice(0, 100) : 'Unknown device';
}
