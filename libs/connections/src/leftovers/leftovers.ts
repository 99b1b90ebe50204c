import { Injectable } from '@nestjs/common';
import { channels } from '@stagedoor/accounts';
import { Journal, type Work } from '@stagedoor/journal';
import { pageFrom, Refusal, type Authority, type Page, type Paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { connectionIn } from '../connection/authority';

export const Leftover = z.object({
  id: z.string(),
  kind: z.string(),
  name: z.string(),
  channel: z.string(),
  state: z
    .enum(['on', 'off', 'stopped', 'kept', 'carried', 'resumed'])
    .describe(
      '`on` or `off` until the connection ends. Then `stopped`, `kept` by the person or `carried` over to a new connection, and `resumed` once a stopped one is on again.',
    ),
});
export type Leftover = z.output<typeof Leftover>;

/** One kind of thing that an app can leave behind. */
export interface LeftoverKind {
  /** Newest first, with one more than the page's limit if there are more. */
  list(connection: string, page: Paging): Promise<Leftover[]>;
  /** Stops each of an ended connection's things, or hands it to the person if they kept it. Safe to repeat. */
  release(connection: string): Promise<void>;
  /** Why the thing could not act on this authority, if so. */
  obstacle(work: Work, id: string, authority: Authority): Promise<Refusal | undefined>;
  /** Moves it from one connection to the one that replaces it. */
  carryOver(work: Work, id: string, from: string): Promise<void>;
  /** Why the acting person may not make it their own, if so. */
  obstacleToAdopting(work: Work, id: string, authority: Authority): Promise<Refusal | undefined>;
  /** Makes it the acting person's own, and switches it on if a cascade stopped it. */
  adopt(work: Work, id: string): Promise<void>;
}

/** Where the kinds register, so that the Disconnect dialog, the cascade and the notices are written once. */
@Injectable()
export class Leftovers {
  private readonly kinds = new Map<string, LeftoverKind>();

  constructor(private readonly journal: Journal) {}

  register(name: string, kind: LeftoverKind): void {
    this.kinds.set(name, kind);
  }

  kindOf({ kind }: Leftover): LeftoverKind {
    const found = this.kinds.get(kind);
    if (!found) throw new Error(`No leftovers are of the kind ${kind}.`);
    return found;
  }

  async list(connection: string, page: Paging): Promise<Page<Leftover>> {
    const lists = await Promise.all([...this.kinds.values()].map((kind) => kind.list(connection, page)));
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
    const inState = (await this.all(connection)).filter((leftover) => leftover.state === state);
    return this.journal.transact(async (work) => {
      const { owner } = await connectionIn(work, connection);
      const names = inState.map(async ({ name, channel }) =>
        (await work.load(channels, channel))?.members.has(owner) ? name : '(in a channel that you have left)',
      );
      return Promise.all(names);
    });
  }

  async release(connection: string): Promise<void> {
    for (const kind of this.kinds.values()) await kind.release(connection);
  }
}
