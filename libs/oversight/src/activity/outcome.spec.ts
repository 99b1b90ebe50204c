import { expect, it } from '@jest/globals';
import { later, MINUTE } from '@stagedoor/kernel';
import { DAWN } from '@stagedoor/testing/given';
import { outcomeOf } from './outcome';

it('an effect with no recorded outcome is pending at first, and then unknown', () => {
  const intent = { type: 'EffectStarted', actor: { kind: 'automation' }, at: DAWN, finish: null };
  expect(outcomeOf(intent, DAWN)).toBe('pending');
  expect(outcomeOf(intent, later(DAWN, MINUTE))).toBe('unknown');
  expect(outcomeOf({ ...intent, finish: 'failed' }, later(DAWN, MINUTE))).toBe('failed');
});
