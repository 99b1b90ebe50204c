import { people } from '@stagedoor/accounts';
import type { CallContext } from '@stagedoor/gate';
import { newId, olderThan, type Work } from '@stagedoor/journal';
import {
  obstacleTo,
  notFound,
  Refusal,
  Time,
  toPage,
  type Demand,
  type Origin,
  type Page,
  type Paging,
} from '@stagedoor/kernel';
import { z } from 'zod';
import { connections } from '../connection/connection';
import { backingOf } from './backing';
import { isOwn, type Sponsored, type SponsoredKind } from './sponsored';
import { create, type Rule } from './sponsored.rules';
import { SponsoredRow } from './sponsored.view';

const Author = z.object({
  person: z.string(),
  app: z.string().nullable().describe('The app through which they acted.'),
});

export const SponsoredSummary = z.object({
  id: z.string(),
  name: z.string(),
  enabled: z.boolean(),
  blocked: z.string().nullable().describe('Why it cannot act although it is on, if so.'),
  own: z.boolean().describe('Whether it is your own.'),
  sponsors: z.array(z.string()).describe('The names of the apps on whose connections it runs.'),
  stoppedWith: z.string().nullable().describe('The app whose ended connection switched it off, if one did.'),
  createdAt: Time,
  createdBy: Author,
  changedAt: Time,
  changedBy: Author,
});

/** Where one kind of sponsored thing is read and changed. The kind says what it needs, and what follows from a change. */
export abstract class SponsoredStore {
  abstract readonly kind: SponsoredKind;
  abstract readonly perChannel: number;

  /** What each of those behind it must hold for it to act. */
  abstract demandToAct(work: Work, thing: Sponsored): Promise<Demand>;

  /** What a person must hold to make it their own. */
  abstract demandToKeep(work: Work, thing: Sponsored, person: Origin): Promise<Demand>;

  /** Keeps the kind's own tables in step, in the same commit. */
  protected abstract changed(work: Work, id: string, after: Sponsored, before: Sponsored | undefined): void;

  /** The ids of the automations and widgets that it uses. */
  uses?(thing: Sponsored): string[];

  /** Why it could not be there beside these others, if so. */
  clashOf?(thing: Sponsored, others: readonly Sponsored[]): Refusal | undefined;

  async apply(work: Work, id: string, rule: Rule): Promise<void> {
    const before = await work.load(this.kind, id);
    const after = await work.change(this.kind, id, rule);
    if (after) this.changed(work, id, after, before);
  }

  async add({ work, db }: CallContext, channel: string, name: string, content: string): Promise<string> {
    const { kind, perChannel } = this;
    if ((await db.countBy(SponsoredRow, { kind: kind.name, channel, deleted: false })) >= perChannel)
      throw new Refusal('conflict', `A channel has at most ${perChannel} ${kind.noun}s. Delete one first.`);
    const id = newId();
    await this.apply(work, id, create(kind, name, content));
    return id;
  }

  /** An id from another channel reads as not found. */
  async in(work: Work, channel: string, id: string): Promise<Sponsored> {
    const thing = await work.load(this.kind, id);
    if (thing?.channel !== channel || thing.deleted) throw notFound(`${this.kind.noun} in this channel`);
    return thing;
  }

  async page(
    { work, db }: Pick<CallContext, 'work' | 'db'>,
    channel: string,
    paging: Paging,
  ): Promise<Page<{ id: string; thing: Sponsored }>> {
    const where = { kind: this.kind.name, channel, deleted: false };
    const { items: rows, next } = toPage(await db.find(SponsoredRow, olderThan(paging, where)), paging.limit);
    const items = [];
    for (const { id } of rows) {
      const thing = await work.load(this.kind, id);
      if (thing && !thing.deleted) items.push({ id, thing });
    }
    return { items, next };
  }

  async summarise(work: Work, id: string, thing: Sponsored): Promise<z.output<typeof SponsoredSummary>> {
    const { name, enabled, stoppedWith, createdAt, changedAt } = thing;
    const { authorities, sponsors } = await backingOf(work, id, thing);
    const demand = await this.demandToAct(work, thing);
    const obstacle = obstacleTo(authorities, demand);
    const appName = async (connection: string): Promise<string> =>
      (await work.load(connections, connection))?.appName ?? 'Unnamed app';
    const nameOf = async ({
      person,
      connection,
    }: Sponsored['createdBy']): Promise<z.output<typeof Author>> => ({
      person: (await work.load(people, person ?? ''))?.name ?? 'Someone',
      app: connection === null ? null : await appName(connection),
    });
    return {
      id,
      name,
      enabled,
      blocked: (enabled ? obstacle?.message : undefined) ?? null,
      own: isOwn(thing, work.origin),
      sponsors: await Promise.all(sponsors.map(appName)),
      stoppedWith: stoppedWith === null ? null : await appName(stoppedWith),
      createdAt: createdAt.toISOString(),
      createdBy: await nameOf(thing.createdBy),
      changedAt: changedAt.toISOString(),
      changedBy: await nameOf(thing.changedBy),
    };
  }
}
