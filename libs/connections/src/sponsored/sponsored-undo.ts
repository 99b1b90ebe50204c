import type { Work } from '@stagedoor/journal';
import { checkAccess } from '@stagedoor/kernel';
import { standing } from '../connection/authority';
import type { UndoableKind } from '../leftovers/undoing';
import type { Sponsored } from './sponsored';
import type { SponsoredStore } from './sponsored-store';
import { remove } from './sponsored.rules';

/** An earlier state comes back switched off if one of its sponsors has since gone, as the cascade would have left it. */
async function asItCanBe(work: Work, target: Sponsored): Promise<Sponsored> {
  const sponsors = [];
  for (const sponsor of target.sponsors) if (await standing(work, sponsor)) sponsors.push(sponsor);
  return { ...target, sponsors, enabled: target.enabled && sponsors.length === target.sponsors.length };
}

export function undoOf(store: SponsoredStore): UndoableKind<Sponsored> {
  const { kind } = store;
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
