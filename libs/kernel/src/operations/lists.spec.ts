import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { pageFrom } from './lists';

it('gives each row once, newest first, to a reader who follows the pages', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.uuid()), fc.integer({ min: 1, max: 4 }), (ids, limit) => {
      const rows = ids.map((id) => ({ id }));
      const seen = [];
      let after;
      do {
        const page = pageFrom(rows, { limit, after });
        seen.push(...page.items.map(({ id }) => id));
        after = page.next;
      } while (after);
      expect(seen).toEqual(ids.toSorted().reverse());
    }),
    { seed: 4 },
  );
});
