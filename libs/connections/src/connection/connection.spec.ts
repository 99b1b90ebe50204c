import { describe, expect, it } from '@jest/globals';
import { DAY, later, MINUTE } from '@stagedoor/kernel';
import { DAWN, given } from '@stagedoor/testing/given';
import { connections, isLive, keeps } from './connection';
import {
  AccessGranted,
  CascadeCompleted,
  ConnectionExpired,
  ConnectionRevoked,
  TokensRefreshed,
  WriteSwitched,
} from './connection.events';
import { consent, expire, refresh, revoke, settle, switchWrite } from './connection.rules';

const day = (number) => ({ at: later(DAWN, number * DAY) });

function consentTo(...groups) {
  const choice = {
    owner: 'person',
    app: 'app',
    appName: 'App',
    redirect: 'http://localhost/',
    lockouts: 0,
    blocks: 0,
    groups,
  };
  return given(connections).when(consent({ ...choice, channels: [{ id: 'channel', write: false }] }))[0];
}

/** A connection that is refreshed every five days up to the given one. */
function keptAlive(group, until) {
  const refreshes = Array.from({ length: until / 5 }, (_, index) => ({
    ...TokensRefreshed({}),
    ...day(5 * (index + 1)),
  }));
  return given(connections, consentTo('read', group), AccessGranted({}), ...refreshes);
}

it('a consent stores the rights that its groups stood for', () => {
  expect(consentTo('automations').data.rights).toEqual(['automations:create', 'automations:execute']);
});

describe.each([
  ['an ordinary connection', 'automations', 90, 30],
  ['a connection with a high-risk group', 'automations_admin', 30, 7],
])('%s', (_, group, days, idleDays) => {
  it(`lapses after ${idleDays} days without a refresh`, () => {
    const idle = keptAlive(group, 0);
    expect(idle.when(expire, day(idleDays - 0.001))).toEqual([]);
    expect(idle.when(expire, day(idleDays))).toEqual([ConnectionExpired({ reason: 'lapsed' })]);
  });

  it(`ends after ${days} days, however often it is refreshed`, () => {
    const busy = keptAlive(group, days - 5);
    expect(busy.when(refresh, day(days - 0.001))).toEqual([TokensRefreshed({})]);
    expect(() => busy.when(refresh, day(days))).toThrow('connection has ended');
    expect(busy.when(expire, day(days))).toEqual([ConnectionExpired({ reason: 'expired' })]);
  });

  it('is over at its time, before any job has said so', () => {
    expect(isLive(keptAlive(group, 0).state, day(idleDays).at)).toBe(false);
  });
});

it('a consent whose app fetches no tokens is abandoned after a quarter of an hour', () => {
  expect(given(connections, consentTo('read')).when(expire, { at: later(DAWN, 15 * MINUTE) })).toEqual([
    ConnectionExpired({ reason: 'abandoned' }),
  ]);
});

describe('a write switch', () => {
  const live = keptAlive('automations', 0);

  it('is recorded only when it moves', () => {
    expect(live.when(switchWrite('channel', false))).toEqual([]);
    expect(live.when(switchWrite('channel', true))).toEqual([
      WriteSwitched({ channel: 'channel', write: true }),
    ]);
  });

  it('adds no channel to the connection', () => {
    expect(() => live.when(switchWrite('other', true))).toThrow('no such channel');
  });
});

describe('an ended connection', () => {
  const past = [
    consentTo('read'),
    AccessGranted({}),
    ConnectionRevoked({ reason: 'disconnected', keep: ['kept'] }),
  ];
  const ended = given(connections, ...past);

  it('keeps its first ending', () => {
    expect(ended.when(revoke('token_reused'))).toEqual([]);
    expect(ended.when(expire, day(100))).toEqual([]);
  });

  it('knows what its person kept', () => {
    expect([keeps(ended.state, 'kept'), keeps(ended.state, 'other')]).toEqual([true, false]);
  });

  it('is settled once', () => {
    expect(ended.when(settle)).toEqual([CascadeCompleted({})]);
    expect(given(connections, ...past, CascadeCompleted({})).when(settle)).toEqual([]);
  });
});
