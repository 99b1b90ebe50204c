import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Committed, Jobs, Journal, type Enqueue } from '@stagedoor/journal';
import { now, SECOND } from '@stagedoor/kernel';
import { DataSource, IsNull, LessThanOrEqual, Not } from 'typeorm';
import { Leftovers } from '../leftovers/leftovers';
import { endConnection } from '../oauth/records';
import { connections, expire, settle } from './connection';
import { ConnectionRevoked } from './connection.events';
import { ConnectionRow } from './connection.view';

/** Records expiries and runs cascades. Access never waits for these: the gate refuses an ended connection itself. */
@EventsHandler(Committed)
export class ConnectionJobs implements IEventHandler<Committed> {
  private readonly windUpSoon: Enqueue;

  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly leftovers: Leftovers,
    jobs: Jobs,
  ) {
    this.windUpSoon = jobs.define('connection-wind-up', 'upkeep', (id) => this.windUp(id));
    jobs.sweep('connections-sweep', 5 * SECOND, () => this.sweep());
  }

  handle({ id, event }: Committed): void {
    if (event.type === ConnectionRevoked.type) this.windUpSoon(id);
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

  private async windUp(id: string): Promise<void> {
    const connection = await this.journal.transact(async (work) => {
      work.attribute({ connection: id, person: (await work.load(connections, id))?.owner ?? null });
      return endConnection(work, id, expire);
    });
    if (!connection?.ended || connection.settled) return;

    await this.leftovers.release(id);
    await this.journal.transact((work) => {
      work.attribute({ connection: id, person: connection.owner });
      return work.change(connections, id, settle);
    });
  }
}
