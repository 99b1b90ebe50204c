import { describe, expect, it } from '@jest/globals';
import { given } from '@stagedoor/testing/given';
import { isOwn, sponsoredKind } from './sponsored';
import { change, keep, release, setEnabled } from './sponsored.rules';

const automations = sponsoredKind('Automation', 'automation');
const { Changed, Created, Deleted, HandedOver, Kept, ShutDown, Switched } = automations.record;
const by = (connection, event) => ({ ...event, connection });
const created = by('first', Created({ name: 'Bell', content: 'graph' }));
const renamed = Changed({ name: 'Gong' });
const switched = (enabled) => Switched({ enabled });

describe('the sponsors', () => {
  it.each([
    ['are each app that created or changed it', [by('second', renamed)], ['first', 'second']],
    [
      'include an app that switched it on',
      [switched(false), by('second', switched(true))],
      ['first', 'second'],
    ],
    ['do not include an app that only switched it off', [by('second', switched(false))], ['first']],
    [
      'all go when it is kept at one’s disconnect',
      [by('second', renamed), HandedOver({ sponsor: 'first' })],
      [],
    ],
    ['stay when a person edits it', [renamed], ['first']],
    ['go when a person keeps it', [by('second', renamed), Kept({})], []],
  ])('%s', (_, events, sponsors) => {
    expect(given(automations, created, ...events).state.sponsors).toEqual(sponsors);
  });
});

it('is an app’s own only if it created it, and until a person keeps it', () => {
  const app = (connection) => ({ person: 'person', connection });
  const { state } = given(automations, created, by('second', renamed));
  expect([isOwn(state, app('first')), isOwn(state, app('second'))]).toEqual([true, false]);
  expect(isOwn(given(automations, created, Kept({})).state, app('first'))).toBe(false);
});

it('a change holds only the fields that changed', () => {
  const bell = given(automations, created);
  expect(bell.when(change(automations, { name: 'Bell', content: 'new' }))).toEqual([
    Changed({ content: 'new' }),
  ]);
  expect(bell.when(change(automations, { name: 'Bell' }))).toEqual([]);
  expect(bell.when(setEnabled(automations, true))).toEqual([]);
});

describe('the end of a sponsor', () => {
  it('shuts it down, or hands it over if it was kept', () => {
    const bell = given(automations, created);
    expect(bell.when(release(automations, 'first', {}))).toEqual([ShutDown({ sponsor: 'first' })]);
    expect(bell.when(release(automations, 'first', { kept: true }))).toEqual([
      HandedOver({ sponsor: 'first' }),
    ]);
  });

  it('does nothing a second time, even if a person has switched it on again', () => {
    const revived = given(automations, created, ShutDown({ sponsor: 'first' }), switched(true));
    expect(revived.when(release(automations, 'first', {}))).toEqual([]);
  });
});

it('a deleted automation cannot be changed or kept', () => {
  for (const rule of [
    change(automations, { name: 'Gong' }),
    setEnabled(automations, true),
    keep(automations),
  ]) {
    expect(() => given(automations, created, Deleted({})).when(rule)).toThrow('no such automation');
  }
});
