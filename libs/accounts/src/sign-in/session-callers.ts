import { Injectable } from '@nestjs/common';
import type { Browser, BrowserCallers, Caller } from '@stagedoor/gate';
import { DataSource } from 'typeorm';
import { MemberRow } from '../channel/channel.view';
import { seatsOf } from '../channel/seats';
import { Sessions } from './sessions';

@Injectable()
export class SessionCallers implements BrowserCallers {
  constructor(
    private readonly sessions: Sessions,
    private readonly database: DataSource,
  ) {}

  async find(browser: Browser): Promise<Caller> {
    const person = await this.sessions.personOf(browser);
    return {
      kind: person === undefined ? 'visitor' : 'person',
      browser,
      identify: async (work, named) => {
        if (person === undefined) {
          work.attribute({ actor: { kind: 'visitor' } });
          return [{ seats: [] }];
        }
        work.attribute({ actor: { kind: 'person' }, person });
        const memberships = await this.database.manager.findBy(MemberRow, { person });
        const channels = memberships.map(({ channel }) => channel);
        return [{ seats: await seatsOf(work, person, channels, named) }];
      },
    };
  }
}
