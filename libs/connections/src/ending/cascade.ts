import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Notifier } from '@stagedoor/accounts';
import { Committed, Jobs, Journal, type Enqueue } from '@stagedoor/journal';
import { now, SECOND } from '@stagedoor/kernel';
import { DataSource, IsNull, LessThanOrEqual, Not } from 'typeorm';
import { connectionIn } from '../connection/authority';
import { connections } from '../connection/connection';
import { ConnectionRevoked } from '../connection/connection.events';
import { expire, settle } from '../connection/connection.rules';
import { ConnectionRow } from '../connection/connection.view';
import { Leftovers } from '../leftovers/leftovers';
import { endConnection } from './end-connection';
import { endingNotice } from './ending-notices';

/** Records expiries and runs cascades. Access never waits for these: the gate refuses an ended connection itself. */
@EventsHandler(Committed)
export class Cascade implements IEventHandler<Committed> {
  private readonly windUpSoon: Enqueue;

  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly leftovers: Leftovers,
    private readonly notifier: Notifier,
    jobs: Jobs,
  ) {
    this.windUpSoon = jobs.define('connection-wind-up', 'upkeep', (id) => this.windUp(id));
    jobs.sweep('connections-sweep', 2 * SECOND, () => this.sweep());
  }

  handle({ id, event }: Committed): void {
    if (event.type === ConnectionRevoked.type) this.windUpSoon(id);
  }

  async windUp(id: string): Promise<void> {
    const { owner, appName, ended, settled, distrusted } = await this.journal.transact(async (work) => {
      work.attribute({ connection: id, person: (await connectionIn(work, id)).owner });
      return endConnection(work, id, expire);
    });
    if (!ended || settled) return;
    await this.leftovers.release(id);
    const aftermath = await this.leftovers.aftermathOf(id);

    await this.journal.transact(async (work) => {
      const latest = await connectionIn(work, id);
      // Distrust that came meanwhile asks for more than was just done, and has a round of its own.
      if (latest.settled || latest.distrusted !== distrusted) return;
      work.attribute({ connection: id, person: owner });
      await work.change(connections, id, settle);
      const notice =
        ended.incident === undefined && endingNotice(owner, ended.reason, [{ id, appName, ...aftermath }]);
      if (notice) await this.notifier.tell(work, notice);
    });
  }

  private async sweep(): Promise<void> {
    const owed = await this.database.manager.find(ConnectionRow, {
      select: { id: true },
      where: [
        { settled: false, ending: Not(IsNull()) },
        { settled: false, endsAt: LessThanOrEqual(now()) },
      ],
      take: 1000,
    });
    for (const { id } of owed) this.windUpSoon(id);
  }
}
