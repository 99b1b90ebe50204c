import { Injectable } from '@nestjs/common';
import type { Browser, BrowserCallers, Caller } from '@stagedoor/gate';
import { Journal, type Work } from '@stagedoor/journal';
import { Refusal, type Authority } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { MemberRow } from '../channel/channel.view';
import { seatsOf } from '../channel/seats';
import { people, type Person } from '../person/person';
import type { SessionRow } from './session.tables';
import { Sessions } from './sessions';

/** Whether a session still stands. Asked inside a work, a lockout that lands meanwhile moves the fence. */
export function stands(session: SessionRow, person: Person | undefined): person is Person {
  return person?.lockouts.length === session.lockouts;
}

@Injectable()
export class SessionCallers implements BrowserCallers {
  constructor(
    private readonly sessions: Sessions,
    private readonly journal: Journal,
    private readonly database: DataSource,
  ) {}

  async find(browser: Browser): Promise<Caller> {
    const session = await this.sessions.find(browser);
    if (session && !session.awaitsCode && stands(session, await this.journal.read(people, session.person))) {
      return { kind: 'person', browser, identify: (work, named) => this.identify(work, session, named) };
    }
    return {
      kind: 'visitor',
      browser,
      identify(work) {
        work.attribute({ actor: { kind: 'visitor' } });
        return Promise.resolve([{ seats: [] }]);
      },
    };
  }

  private async identify(work: Work, session: SessionRow, named: string | undefined): Promise<Authority[]> {
    const { person: id } = session;
    const person = await work.load(people, id);
    if (!stands(session, person)) throw new Refusal('sign_in_required', 'Sign in first.');
    work.attribute({ actor: { kind: 'person' }, person: id });
    const memberships = await this.database.manager.findBy(MemberRow, { person: id });
    const among = memberships.map(({ channel }) => channel);
    return [{ seats: await seatsOf(work, id, among, named), admin: person.admin }];
  }
}
