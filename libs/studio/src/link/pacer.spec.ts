import { expect, it } from '@jest/globals';
import { twitch } from '@stagedoor/platforms';
import fc from 'fast-check';
import { Pacer } from './pacer';

it('whenever messages come, those that go keep to Twitch’s rates and to their order', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3000), { minLength: 40, maxLength: 120 }), (gaps) => {
      const pacer = new Pacer(twitch.traits.rates);
      let at = 0;
      const moments = gaps.flatMap((gap) => {
        const wait = pacer.reserve((at += gap), 8000);
        return wait <= 8000 ? at + wait : [];
      });
      for (const [index, moment] of moments.entries()) {
        expect(moment - (moments[index - 1] ?? -Infinity)).toBeGreaterThanOrEqual(1000);
        expect(moment - (moments[index - 20] ?? -Infinity)).toBeGreaterThanOrEqual(30_000);
      }
    }),
    { seed: 5 },
  );
});

it('a message that would wait too long takes no place in the queue', () => {
  const pacer = new Pacer([{ count: 1, seconds: 1 }]);
  expect([0, 0, 0, 0].map((at) => pacer.reserve(at, 1500))).toEqual([0, 1000, 2000, 2000]);
});
