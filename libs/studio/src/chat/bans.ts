import { Injectable } from '@nestjs/common';
import { Jobs } from '@stagedoor/journal';
import { later, now, Refusal, SECOND } from '@stagedoor/kernel';
import type { Ban, Viewer } from '@stagedoor/platforms';
import { Column, DataSource, Entity, LessThanOrEqual, PrimaryColumn } from 'typeorm';
import { PlatformCalls } from '../link/platform-calls';
import { traitsOf, type PlatformName } from '../link/platforms';
import type { Room } from './chat-log';
import { inTurn } from './turns';

@Entity('chat_bans')
export class BanRow implements Room {
  @PrimaryColumn('text') channel!: string;
  @PrimaryColumn('text') platform!: PlatformName;
  @PrimaryColumn('text') viewer!: string;
  @Column('text') name!: string;
  /** The end of a timeout. */
  @Column('timestamptz', { nullable: true }) until!: Date | null;
}

type Target = Room & { viewer: Viewer };

function keyOf({ channel, platform, viewer }: Target): Pick<BanRow, 'channel' | 'platform' | 'viewer'> {
  return { channel, platform, viewer: viewer.id };
}

function isRefusal(error: unknown, code: Refusal['code']): boolean {
  return error instanceof Refusal && error.code === code;
}

/** Bans and timeouts. Who is banned is the platform's to say. Where it has no timeouts of its own, we end them. */
@Injectable()
export class Bans {
  constructor(
    private readonly database: DataSource,
    private readonly calls: PlatformCalls,
    jobs: Jobs,
  ) {
    const liftSoon = jobs.define('timeouts-lift', 'outside', (channel) => this.liftAll(channel));
    jobs.sweep('timeouts-sweep', 2 * SECOND, async () => {
      const due = await database.query<{ channel: string }[]>(
        'SELECT DISTINCT channel FROM chat_bans WHERE until <= $1',
        [now()],
      );
      for (const { channel } of due) liftSoon(channel);
    });
  }

  async list({ channel, platform }: Room): Promise<Ban[]> {
    const rows = await this.database.manager.find(BanRow, {
      where: { channel, platform },
      order: { viewer: 'ASC' },
    });
    const ours = rows.map(({ viewer: id, name, until }) => ({
      viewer: { id, name },
      until: until?.toISOString() ?? null,
    }));
    if (platform === 'practice') return ours;
    const theirs = await this.calls.act({ channel, platform }, 'listBans', {});
    return theirs.map((ban) => ours.find(({ viewer }) => viewer.id === ban.viewer.id) ?? ban);
  }

  find(target: Target): Promise<BanRow | null> {
    return this.database.manager.findOneBy(BanRow, keyOf(target));
  }

  ban(target: Target, reason?: string): Promise<void> {
    return this.impose(target, null, () => this.calls.act(target, 'ban', { viewer: target.viewer, reason }));
  }

  timeOut(target: Target, seconds: number, reason?: string): Promise<void> {
    return this.impose(target, seconds, () =>
      this.calls.act(target, 'timeout', { viewer: target.viewer, seconds, reason }),
    );
  }

  unban(target: Target): Promise<void> {
    return this.withRow(target, async (row) => {
      if (target.platform === 'practice' && !row)
        throw new Refusal('not_found', 'That viewer is not banned.');
      await this.release(target, row);
    });
  }

  private withRow(target: Target, act: (row: BanRow | null) => Promise<void>): Promise<void> {
    return inTurn(this.database.manager, JSON.stringify(keyOf(target)), async () =>
      act(await this.find(target)),
    );
  }

  /** The row comes first, so that a crash cannot leave a timeout without its end. */
  private impose(target: Target, seconds: number | null, act: () => Promise<void>): Promise<void> {
    if (traitsOf(target.platform).endsTimeouts) return act();
    const [db, key] = [this.database.manager, keyOf(target)];
    return this.withRow(target, async (earlier) => {
      // Or the right to time out would be the right to unban.
      if (
        seconds !== null &&
        !earlier?.until &&
        (await this.list(target)).some(({ viewer }) => viewer.id === key.viewer)
      )
        throw new Refusal('conflict', 'The viewer is banned already.');
      const until = seconds === null ? null : later(now(), seconds * SECOND);
      await db.upsert(BanRow, { ...key, name: target.viewer.name, until }, Object.keys(key));
      try {
        await act();
      } catch (error) {
        if (!isRefusal(error, 'outcome_unknown'))
          await (earlier ? db.update(BanRow, key, { until: earlier.until }) : db.delete(BanRow, key));
        throw error;
      }
    });
  }

  /** A server forgets its bans when it restarts, and then there is nothing left to lift. */
  private async release(target: Target, row: BanRow | null): Promise<void> {
    await this.calls.act(target, 'unban', { viewer: target.viewer }).catch((error: unknown) => {
      if (!row || !isRefusal(error, 'not_found')) throw error;
    });
    await this.database.manager.delete(BanRow, keyOf(target));
  }

  /** It is no app's doing, so it passes no gate: a timeout ends even after its app is disconnected. */
  private async liftAll(channel: string): Promise<void> {
    const failing = new Set<PlatformName>();
    for (const { platform, viewer: id, name } of await this.database.manager.findBy(BanRow, {
      channel,
      until: LessThanOrEqual(now()),
    })) {
      const target = { channel, platform, viewer: { id, name } };
      if (failing.has(platform)) continue;
      await this.withRow(target, async (row) => {
        if (row?.until && row.until <= now()) await this.release(target, row);
      }).catch((error: unknown) => {
        // The next sweep tries again.
        if (!(error instanceof Refusal)) throw error;
        failing.add(platform);
      });
    }
  }
}
