import type { Work } from '@stagedoor/journal';
import { checkAccess } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import { standing } from '../connection/authority';
import type { UndoableKind } from '../leftovers/undoing';
import type { Sponsored } from './sponsored';
import type { SponsoredStore } from './sponsored-store';
import { remove } from './sponsored.rules';
import { SponsoredRow } from './sponsored.view';

/** An earlier state comes back switched off if one of its sponsors has since gone, as the cascade would have left it. */
async function asItCanBe(work: Work, target: Sponsored): Promise<Sponsored> {
  const sponsors = [];
  for (const sponsor of target.sponsors) if (await standing(work, sponsor)) sponsors.push(sponsor);
  return { ...target, sponsors, enabled: target.enabled && sponsors.length === target.sponsors.length };
}

export function undoOf(store: SponsoredStore, db: EntityManager): UndoableKind<Sponsored> {
  const { kind } = store;
  const idsIn = async (channel: string): Promise<string[]> =>
    (await db.findBy(SponsoredRow, { kind: kind.name, channel, deleted: false })).map(({ id }) => id);
  return {
    decider: kind,
    noun: kind.noun,
    exists: ({ deleted }) => !deleted,
    nameOf: ({ name }) => name,
    async isAs(present, target, work) {
      const { name, content, enabled, sponsors } = await asItCanBe(work, target);
      return (
        present.name === name &&
        present.content === content &&
        present.enabled === enabled &&
        present.sponsors.join() === sponsors.join()
      );
    },
    async obstacle(work, _, present, target, authority) {
      const demand = await store.demandToKeep(work, target ?? present, { ...work.origin, connection: null });
      return checkAccess(authority, demand);
    },
    uses: { idsIn, of: (thing) => store.uses?.(thing) ?? [] },
    async reasonToKeep(work, id, target, connection) {
      if (!target) return undefined;
      const others = [];
      for (const other of await idsIn(target.channel)) {
        const thing = await work.load(kind, other);
        // What the app itself put in its place is undone too.
        if (other !== id && thing?.deleted === false && thing.changedBy.connection !== connection)
          others.push(thing);
      }
      return others.length >= store.perChannel
        ? `The channel has no room for another ${kind.noun}.`
        : store.clashOf?.(target, others)?.message;
    },
    async restore(work, id, target) {
      const restored = target && (await asItCanBe(work, target));
      await store.apply(
        work,
        id,
        restored
          ? () => [kind.record.Restored({ ...restored, sponsors: [...restored.sponsors] })]
          : remove(kind),
      );
    },
  };
}
