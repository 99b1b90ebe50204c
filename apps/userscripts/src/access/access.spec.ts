import { expect, it } from '@jest/globals';
import { approve, CLOSED, dismiss, knock, waiting } from './access';

const DAY = 86_400_000;
const idsIn = (access) =>
  waiting(access)
    .map(({ id }) => id)
    .join('');
const knocks = (access, ids, asked, now = 0) =>
  [...ids].reduce((before, id) => knock(before, { id }, asked, now), access);

it('five callers wait, each once, the most recently seen first', () => {
  expect(idsIn(knocks(CLOSED, 'abcdefc', true))).toBe('cfedb');
});

it('one that only probes never pushes out one that asked', () => {
  const asked = knocks(knocks(CLOSED, 'a', true), 'a', false);
  expect([
    idsIn(knocks(asked, 'bcdefg', false)),
    idsIn(knocks(knocks(CLOSED, 'abcde', true), 'f', false)),
  ]).toEqual(['gfeda', 'edcba']);
});

it('a dismissal holds against probes for a day, however many others come, but not against a request', () => {
  const dismissed = knocks(dismiss(knocks(CLOSED, 'a', true), 'a', 0), 'bcdefg', false);
  const after = (asked, now) => idsIn(knocks(dismissed, 'a', asked, now)).includes('a');
  expect([after(false, DAY - 1), after(false, DAY), after(true, 1)]).toEqual([false, true, true]);
});

it('an approved caller is not queued again, and a seventeenth is refused', () => {
  const full = [...'abcdefghijklmnop'].reduce(
    (before, id) => approve(before, { id }),
    knocks(CLOSED, 'a', true),
  );
  expect([full.enabled, idsIn(knocks(full, 'a', true))]).toEqual([true, '']);
  expect(() => approve(full, { id: 'q' })).toThrow('At most 16');
});
