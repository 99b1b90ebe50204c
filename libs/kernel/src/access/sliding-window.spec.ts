import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { SlidingWindow } from './sliding-window';

const at = (milliseconds) => new Date(milliseconds);

describe('a sliding window', () => {
  it('admits a use exactly when fewer than the limit fell in the span before it', () => {
    const gaps = fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.nat(400)), { maxLength: 80, size: 'max' });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 5 }), gaps, (limit, attempts) => {
        const window = new SlidingWindow(limit, 1000);
        const admitted = { a: [], b: [] };
        let time = 0;
        for (const [key, gap] of attempts) {
          time += gap;
          const hasRoom = admitted[key].filter((earlier) => earlier > time - 1000).length < limit;
          expect(window.wait(key, at(time)) === 0).toBe(hasRoom);
          if (!hasRoom) continue;
          window.use(key, at(time));
          admitted[key].push(time);
        }
      }),
      { seed: 3 },
    );
  });

  it('says how long to wait for the oldest use to leave', () => {
    const window = new SlidingWindow(2, 1000);
    window.use('a', at(100));
    window.use('a', at(600));
    expect(window.wait('a', at(700))).toBe(400);
  });
});
