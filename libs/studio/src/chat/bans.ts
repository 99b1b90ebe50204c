import { Injectable } from '@nestjs/common';
import { Jobs } from '@stagedoor/journal';
import { later, now, Refusal, SECOND } from '@stagedoor/kernel';
import type { Ban, Viewer } from '@stagedoor/platforms';
import { Column, DataSource, Entity, IsNull, LessThanOrEqual, PrimaryColumn } from 'typeorm';
import { PlatformCalls } from '../link/platform-calls';
import { traitsOf, type PlatformName } from '../link/platforms';
import type { Room } from './chat-log';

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

const KEY = ['channel', 'platform', 'viewer'];

function keyOf({ channel, platform, viewer }: Target): Pick<BanRow, 'channel' | 'platform' | 'viewer'> {
  return { channel, platform, viewer: viewer.id };
}

function isRefusal(error: unknown, code: Refusal['code']): boolean {
  return error instanceof Refusal && error.code === code;
}

/** Bans and timeouts. For a platform that does not keep them, it keeps the list and ends each timeout. */
@Injectable()
export class Bans {
  constructor(
    private readonly database: DataSource,
    private readonly calls: PlatformCalls,
    jobs: Jobs,
  ) {
    const liftSoon = jobs.define('timeouts-lift', 'outside', (channel) => this.lift(channel));
    jobs.sweep('timeouts-sweep', 2 * SECOND, async () => {
      const due = await database.query<{ channel: string }[]>(
        'SELECT DISTINCT channel FROM chat_bans WHERE until <= $1',
        [now()],
      );
      for (const { channel } of due) liftSoon(channel);
    });
  }

  async list(room: Room): Promise<Ban[]> {
    if (traitsOf(room.platform).keepsBans) return this.calls.act(room, 'listBans', {});
    const rows = await this.database.manager.find(BanRow, {
      where: { channel: room.channel, platform: room.platform },
      order: { viewer: 'ASC' },
    });
    return rows.map(({ viewer: id, name, until }) => ({
      viewer: { id, name },
      until: until?.toISOString() ?? null,
    }));
  }

  find(target: Target): Promise<BanRow | null> {
    return this.database.manager.findOneBy(BanRow, keyOf(target));
  }

  ban(target: Target, reason?: string): Promise<void> {
    return this.impose(target, null, () => this.calls.act(target, 'ban', { viewer: target.viewer, reason }));
  }

  timeOut(target: Target, seconds: number, reason?: string): Promise<void> {
    return this.impose(target, later(now(), seconds * SECOND), (renews) =>
      this.calls.act(target, 'timeout', { viewer: target.viewer, seconds, reason, renews }),
    );
  }

  async unban(target: Target): Promise<void> {
    const known = await this.find(target);
    if (target.platform === 'practice' && !known)
      throw new Refusal('not_found', 'That viewer is not banned.');
    await this.release(target, known !== null);
    await this.database.manager.delete(BanRow, keyOf(target));
  }

  /** The row comes first, so that a crash cannot leave a timeout without its end. */
  private async impose(
    target: Target,
    until: Date | null,
    act: (renews: boolean) => Promise<void>,
  ): Promise<void> {
    if (traitsOf(target.platform).keepsBans) return act(false);
    const db = this.database.manager;
    const earlier = await this.find(target);
    const written = await db.query<unknown[]>(
      `INSERT INTO chat_bans VALUES ($1, $2, $3, $4, $5) ON CONFLICT (${KEY.join()})
       DO UPDATE SET until = $5 WHERE chat_bans.until IS NOT NULL OR $5 IS NULL RETURNING 1`,
      [target.channel, target.platform, target.viewer.id, target.viewer.name, until],
    );
    // Or the right to time out would be the right to unban.
    if (written.length === 0) throw new Refusal('conflict', 'The viewer is banned already.');
    try {
      await act(earlier !== null);
    } catch (error) {
      const ours = { ...keyOf(target), until: until ?? IsNull() };
      if (!isRefusal(error, 'outcome_unknown'))
        await (earlier ? db.update(BanRow, ours, { until: earlier.until }) : db.delete(BanRow, ours));
      throw error;
    }
  }

  /** A server forgets its bans when it restarts, and then there is nothing left to lift. */
  private async release(target: Target, known: boolean): Promise<void> {
    await this.calls.act(target, 'unban', { viewer: target.viewer }).catch((error: unknown) => {
      if (!known || !isRefusal(error, 'not_found')) throw error;
    });
  }

  /** It is no app's doing, so it passes no gate: a timeout ends even after its app is disconnected. */
  private async lift(channel: string): Promise<void> {
    const db = this.database.manager;
    const failing = new Set<PlatformName>();
    for (const { platform, viewer: id, name } of await db.findBy(BanRow, {
      channel,
      until: LessThanOrEqual(now()),
    })) {
      const target = { channel, platform, viewer: { id, name } };
      const due = { ...keyOf(target), until: LessThanOrEqual(now()) };
      if (failing.has(platform) || !(await db.existsBy(BanRow, due))) continue;
      try {
        await this.release(target, true);
        const { affected } = await db.delete(BanRow, due);
        // Someone banned the viewer anew at that very moment.
        if (affected === 0 && (await this.find(target)))
          await this.calls.act(target, 'timeout', { viewer: target.viewer, seconds: 1, renews: true });
      } catch (error) {
        // The next sweep tries again.
        if (!(error instanceof Refusal)) throw error;
        failing.add(platform);
      }
    }
  }
}
