import { Injectable } from '@nestjs/common';
import { Notifier } from '@stagedoor/accounts';
import { Jobs, Journal, type Work } from '@stagedoor/journal';
import { DAY, later, MINUTE, now, pages } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { standing } from '../connection/authority';
import { connections, endsAt } from '../connection/connection';
import { EndAnnounced } from '../connection/connection.events';
import { ConnectionRow } from '../connection/connection.view';
import { Leftovers } from '../leftovers/leftovers';
import { quoted } from './ending-notices';

const AHEAD = 3 * DAY;

/** Warns of an expiry or a lapse that would stop something, once for each end. */
@Injectable()
export class Warnings {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly leftovers: Leftovers,
    private readonly notifier: Notifier,
    jobs: Jobs,
  ) {
    jobs.sweep('connections-warn', MINUTE, () => this.warn());
  }

  async warn(): Promise<void> {
    const where = { unannounced: true, endsAt: LessThanOrEqual(later(now(), AHEAD)) };
    for (const { id } of await this.database.manager.find(ConnectionRow, { select: { id: true }, where })) {
      const running = await this.leftovers.namesOf(id, 'on');
      if (running.length > 0) await this.journal.transact((work) => this.announce(work, id, running));
    }
  }

  private async announce(work: Work, id: string, running: string[]): Promise<void> {
    const connection = await standing(work, id);
    if (!connection) return;
    const { owner, appName, expiresAt, announced } = connection;
    const end = endsAt(connection);
    if (end > later(work.now, AHEAD) || announced === end.toISOString()) return;

    work.attribute({ connection: id, person: owner });
    await work.change(connections, id, () => [EndAnnounced({ endsAt: end.toISOString() })]);
    const when = end.toLocaleString('en', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });
    const how =
      end < expiresAt
        ? `lapses on ${when} UTC, unless you use the app before then`
        : `expires on ${when} UTC`;
    await this.notifier.tell(work, {
      to: owner,
      kind: 'connection_ending',
      title: `What “${appName}” left running is about to stop`,
      text: `Its connection ${how}. That switches off ${quoted(running)}. To have them go on, choose Keep as mine.`,
      page: pages.connection(id),
      connections: [id],
    });
  }
}
