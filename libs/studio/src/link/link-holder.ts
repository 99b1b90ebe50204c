import { Injectable } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { Jobs, Journal, newId, type Resident } from '@stagedoor/journal';
import { SECOND } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { complain } from '../complain';
import { Errands } from './errands';
import { HeldLink } from './held-link';
import { LinkListeners } from './link-listeners';
import type { Link } from './link.tables';
import { traitsOf } from './platforms';

const LEASE_SECONDS = 10;
const RENEW_EVERY = 2 * SECOND;
const LOOK_FOR_ERRANDS_EVERY = 200;

/** Each link is held by one worker, on a lease by the database's clock. When that runs out, another takes it. */
@Injectable()
export class LinkHolder implements Resident {
  private readonly id = newId();
  /** By revision. */
  private readonly held = new Map<string, HeldLink>();
  private timers: NodeJS.Timeout[] = [];
  private renewal = Promise.resolve();
  private leaseEnd: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    private readonly listeners: LinkListeners,
    private readonly errands: Errands,
    jobs: Jobs,
  ) {
    jobs.host(this);
  }

  start(): void {
    this.timers = [
      setInterval(() => void this.renew(), RENEW_EVERY),
      setInterval(() => void this.errands.runFor(this.held).catch(complain), LOOK_FOR_ERRANDS_EVERY),
    ];
    void this.renew();
  }

  async stop(): Promise<void> {
    if (this.timers.length === 0) return;
    for (const timer of this.timers.splice(0)) clearInterval(timer);
    await this.renewal;
    clearTimeout(this.leaseEnd);
    await this.keepOnly([]);
    await this.database
      .query(`UPDATE platform_links SET holder = NULL, held_until = '-infinity' WHERE holder = $1`, [this.id])
      .catch(complain);
  }

  /** The link, if this process holds it or can take it now. */
  async find({ revision }: Link): Promise<HeldLink | undefined> {
    if (!this.held.has(revision)) await this.renew();
    return this.held.get(revision);
  }

  /** Also takes the links that nobody holds, and lets go of those that have changed or gone. */
  renew(): Promise<void> {
    this.renewal = this.renewal
      .then(() => (this.timers.length > 0 ? this.takeLeases() : undefined))
      .catch(complain);
    return this.renewal;
  }

  private async takeLeases(): Promise<void> {
    const leaseEnd = setTimeout(() => void this.keepOnly([]), LEASE_SECONDS * SECOND).unref();
    const [leased] = await this.database
      .query<[Link[], number]>(
        `UPDATE platform_links
       SET state = CASE WHEN holder = $1 THEN state ELSE 'connecting' END, holder = $1, held_until = now() + make_interval(secs => $2)
       WHERE state <> 'needs_reconnection' AND (holder IS NULL OR holder = $1 OR held_until < now())
       RETURNING channel, platform, revision`,
        [this.id, LEASE_SECONDS],
      )
      .catch((error: unknown) => {
        clearTimeout(leaseEnd);
        throw error;
      });
    // Cut off from the database, this process must let go by itself, as another will take over.
    clearTimeout(this.leaseEnd);
    this.leaseEnd = leaseEnd;
    await this.keepOnly(leased.length === 0 ? [] : await this.switchedOn(leased));
  }

  private switchedOn(links: Link[]): Promise<Link[]> {
    return this.journal.transact(async (work) => {
      const on = await Promise.all(
        links.map(({ channel }) => hasFeature(work, channel, 'feature:connections')),
      );
      return links.filter((_, index) => on[index]);
    });
  }

  private async keepOnly(links: Link[]): Promise<void> {
    const wanted = new Set(links.map(({ revision }) => revision));
    const gone = [...this.held].filter(([revision]) => !wanted.has(revision));
    for (const [revision] of gone) this.held.delete(revision);
    await Promise.all(gone.map(([, held]) => held.release()));
    for (const link of links.filter(({ revision }) => !this.held.has(revision)))
      this.held.set(link.revision, new HeldLink(traitsOf(link.platform), this.listeners.mooringsOf(link)));
  }
}
