import { describe, expect, it } from '@jest/globals';
import { given } from '@stagedoor/testing/given';
import { automations, isOwn } from './automation';
import {
  AutomationChanged,
  AutomationCreated,
  AutomationDeleted,
  AutomationHandedOver,
  AutomationKept,
  AutomationShutDown,
  AutomationSwitched,
} from './automation.events';
import { change, keep, release, setEnabled } from './automation.rules';

const by = (connection, event) => ({ ...event, connection });
const created = by('first', AutomationCreated({ name: 'Bell', graph: 'graph' }));
const renamed = AutomationChanged({ name: 'Gong' });
const switched = (enabled) => AutomationSwitched({ enabled });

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
      [by('second', renamed), AutomationHandedOver({ sponsor: 'first' })],
      [],
    ],
    ['stay when a person edits it', [renamed], ['first']],
    ['go when a person keeps it', [by('second', renamed), AutomationKept({})], []],
  ])('%s', (_, events, sponsors) => {
    expect(given(automations, created, ...events).state.sponsors).toEqual(sponsors);
  });
});

it('is an app’s own only if it created it, and until a person keeps it', () => {
  const app = (connection) => ({ person: 'person', connection });
  const { state } = given(automations, created, by('second', renamed));
  expect([isOwn(state, app('first')), isOwn(state, app('second'))]).toEqual([true, false]);
  expect(isOwn(given(automations, created, AutomationKept({})).state, app('first'))).toBe(false);
});

it('a change holds only the fields that changed', () => {
  const bell = given(automations, created);
  expect(bell.when(change({ name: 'Bell', graph: 'new' }))).toEqual([AutomationChanged({ graph: 'new' })]);
  expect(bell.when(change({ name: 'Bell' }))).toEqual([]);
  expect(bell.when(setEnabled(true))).toEqual([]);
});

describe('the end of a sponsor', () => {
  it('shuts it down, or hands it over if it was kept', () => {
    const bell = given(automations, created);
    expect(bell.when(release('first', {}))).toEqual([AutomationShutDown({ sponsor: 'first' })]);
    expect(bell.when(release('first', { kept: true }))).toEqual([AutomationHandedOver({ sponsor: 'first' })]);
  });

  it('does nothing a second time, even if a person has switched it on again', () => {
    const revived = given(automations, created, AutomationShutDown({ sponsor: 'first' }), switched(true));
    expect(revived.when(release('first', {}))).toEqual([]);
  });
});

it('a deleted automation cannot be changed or kept', () => {
  for (const rule of [change({ name: 'Gong' }), setEnabled(true), keep]) {
    expect(() => given(automations, created, AutomationDeleted({})).when(rule)).toThrow('no such automation');
  }
});
