import { Injectable } from '@nestjs/common';
import { channels } from '@stagedoor/accounts';
import { Journal } from '@stagedoor/journal';
import { pageFrom, Refusal, type Page, type Paging } from '@stagedoor/kernel';
import { connectionIn } from '../connection/authority';
import type { Leftover, LeftoverKind, RunningKind, StandingKind } from './leftover';

/** By name. */
export type Aftermath = Readonly<Record<'stopped' | 'openUrls' | 'closedUrls', readonly string[]>>;

/** Where the kinds register, so that the Disconnect dialog, the cascade and the notices are written once. */
@Injectable()
export class Leftovers {
  private readonly running = new Map<string, RunningKind>();
  private readonly standing = new Map<string, StandingKind>();

  constructor(private readonly journal: Journal) {}

  registerRunning(name: string, kind: RunningKind): void {
    this.running.set(name, kind);
  }

  registerStanding(name: string, kind: StandingKind): void {
    this.standing.set(name, kind);
  }

  runningKindOf(leftover: Leftover): RunningKind {
    return kindOf(leftover, this.running);
  }

  standingKindOf(leftover: Leftover): StandingKind {
    return kindOf(leftover, this.standing);
  }

  async list(connection: string, page: Paging): Promise<Page<Leftover>> {
    const lists = await Promise.all(this.kinds.map((kind) => kind.list(connection, page)));
    return pageFrom(lists.flat(), page);
  }

  async all(connection: string, after?: string): Promise<Leftover[]> {
    const { items, next } = await this.list(connection, { limit: 200, after });
    return next === undefined ? items : [...items, ...(await this.all(connection, next))];
  }

  /** Those with the given ids. A mistyped id must not pass, or the thing that was meant would be stopped. */
  async pick(connection: string, ids: readonly string[]): Promise<Leftover[]> {
    const all = new Map((ids.length > 0 ? await this.all(connection) : []).map((one) => [one.id, one]));
    return ids.map((id) => {
      const leftover = all.get(id);
      if (!leftover)
        throw new Refusal('not_found', `The app left nothing with the id ${id}. It may have been deleted.`);
      return leftover;
    });
  }

  /** For the connection's person, who learns nothing more of a channel that they have left. */
  async namesOf(connection: string, state: Leftover['state']): Promise<string[]> {
    return this.name(
      connection,
      (await this.all(connection)).filter((leftover) => leftover.state === state),
    );
  }

  /** What the notice of a connection's end tells. */
  async aftermathOf(connection: string): Promise<Aftermath> {
    const all = await this.all(connection);
    const urls = all.filter(({ kind }) => kind === 'overlay-url');
    const inState = (among: Leftover[], state: Leftover['state']): Promise<string[]> =>
      this.name(
        connection,
        among.filter((leftover) => leftover.state === state),
      );
    return {
      stopped: await inState(all, 'stopped'),
      openUrls: await inState(urls, 'standing'),
      closedUrls: await inState(urls, 'cleared'),
    };
  }

  async release(connection: string): Promise<void> {
    for (const kind of this.kinds) await kind.release?.(connection);
  }

  /** The URLs come first, as they are quickly done and nothing else stops them. */
  private get kinds(): LeftoverKind[] {
    return [...this.standing.values(), ...this.running.values()];
  }

  private name(connection: string, leftovers: readonly Leftover[]): Promise<string[]> {
    return this.journal.transact(async (work) => {
      const { owner } = await connectionIn(work, connection);
      const names = leftovers.map(async ({ name, channel }) =>
        (await work.load(channels, channel))?.members.has(owner) ? name : '(in a channel that you have left)',
      );
      return Promise.all(names);
    });
  }
}

function kindOf<Kind>({ kind }: Leftover, among: Map<string, Kind>): Kind {
  const found = among.get(kind);
  if (!found) throw new Error(`No such leftovers are of the kind ${kind}.`);
  return found;
}
