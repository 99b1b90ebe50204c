import { Injectable } from '@nestjs/common';
import { Notifier, PersonRow } from '@stagedoor/accounts';
import { Jobs, Journal } from '@stagedoor/journal';
import { pages, SECOND } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { ConnectionRow, liveAt } from '../connection/connection.view';

/** A restore can bring back an app that was disconnected since, which only its person can know. */
@Injectable()
export class Restorations {
  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    private readonly notifier: Notifier,
    jobs: Jobs,
  ) {
    jobs.sweep('restorations-announce', 10 * SECOND, () => this.announce());
  }

  private async announce(): Promise<void> {
    const db = this.database.manager;
    for (const { id, at } of await db.query<{ id: string; at: Date }[]>(
      'SELECT id, backed_up_at AS at FROM restorations',
    )) {
      for (const { id: to } of await db.find(PersonRow, { select: { id: true } })) {
        await this.journal.transact(async (work) => {
          const live = await db.findBy(ConnectionRow, { person: to, ...liveAt(work.now) });
          const apps =
            live.length > 0
              ? `These apps are connected: ${live.map(({ appName }) => `“${appName}”`).join(', ')}. Disconnect any that you had ended since.`
              : 'No app is connected to your account.';
          const text = `All is as it was on ${at.toUTCString()}, your password and your devices too. ${apps}`;
          work.attribute({ person: to });
          await this.notifier.tell(
            work,
            {
              to,
              kind: 'restored',
              title: 'Stagedoor was restored from a backup',
              text,
              page: pages.connectedApps,
            },
            `${id}-${to}`,
          );
        });
      }
      await db.query('DELETE FROM restorations WHERE id = $1', [id]);
    }
  }
}
