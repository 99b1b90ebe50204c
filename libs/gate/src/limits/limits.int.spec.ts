import { randomUUID } from 'node:crypto';
import { describe, expect, it, jest } from '@jest/globals';
import { Journal } from '@stagedoor/journal';
import { advanceClock, connect, useServer } from '@stagedoor/testing';
import { Catalogue } from '../operations/catalogue';
import { Budgets } from './budgets';
import { CallLimits } from './call-limits';

const server = useServer({}, 'api');

const app = () => ({ actor: { kind: 'app' }, connection: randomUUID(), channel: 'owls' });
const automation = (channel, connection) => ({ actor: { kind: 'automation' }, connection, channel });

const call = (origin, kind) =>
  server.get(Journal).transact((work) => {
    work.attribute(origin);
    server.get(CallLimits).charge(work, { kind });
  });

const spend = (origin, kind, times = 1) =>
  Promise.all(Array.from({ length: times }, () => call(origin, kind)));

async function admitted(charge, tries) {
  let count = 0;
  while (count < tries && (await server.get(Budgets).trySpending(charge))) count++;
  return count;
}

describe('the limits on calls', () => {
  it('refuse the 31st write of a minute, say when to retry, and still allow reads', async () => {
    const origin = app();
    await spend(origin, 'command', 30);
    advanceClock(15_000);

    await expect(spend(origin, 'command')).rejects.toThrow(/30 writes a minute.*Retry in 4\d seconds/);
    await spend(origin, 'query');
    advanceClock(45_000);
    await spend(origin, 'command');
  });

  it('count writes among the 600 calls, refused ones nowhere, and each connection by itself', async () => {
    const origin = app();
    await spend(origin, 'command', 30);
    await expect(spend(origin, 'command')).rejects.toThrow('30 writes');
    await spend(origin, 'query', 570);

    await expect(spend(origin, 'query')).rejects.toThrow('600 calls');
    await spend(app(), 'query');
  });

  it('admit exactly their number of calls that all come at once, and count none of the refused', async () => {
    const origin = app();
    const kinds = Array.from({ length: 800 }, (_, index) => (index < 100 || index % 2 ? 'command' : 'query'));
    const outcomes = await Promise.allSettled(kinds.map((kind) => call(origin, kind)));

    const passed = kinds.filter((_, index) => outcomes[index].status === 'fulfilled');
    expect(passed.filter((kind) => kind === 'command')).toHaveLength(30);
    expect(passed.filter((kind) => kind === 'query')).toHaveLength(350);
    expect(new Set(outcomes.flatMap(({ reason }) => reason?.code ?? []))).toEqual(new Set(['rate_limited']));
    await spend(origin, 'query', 220);
    await expect(spend(origin, 'query')).rejects.toThrow('600 calls');
  });

  it('refuse a query before its handler runs', async () => {
    const { owner, channel } = await server.owner();
    const assistant = await connect(owner, { channels: [channel] });
    await spend({ ...app(), connection: assistant.connection }, 'query', 600);
    const handle = jest.spyOn(server.get(Catalogue).find('channel_list'), 'handle');

    await expect(assistant.call('channel_list')).rejects.toThrow('600 calls');
    expect(handle).not.toHaveBeenCalled();
    handle.mockRestore();
  });

  it('give each channel’s automations 600 effects, apart from their app’s limits', async () => {
    const origin = app();
    await spend(automation('owls', origin.connection), 'effect', 600);

    await expect(spend(automation('owls'), 'effect')).rejects.toThrow('600 effects a minute');
    await spend(automation('larks'), 'effect');
    await spend(origin, 'command');
  });
});

describe('a budget', () => {
  const chargeOf = (limit) => [{ name: 'test', limit, span: 60_000, reason: 'Enough.' }, randomUUID()];

  it('that is larger than any count has room', async () => {
    expect(await admitted(chargeOf(1e30), 3)).toBe(3);
  });

  it('of half a use a minute allows one in two minutes', async () => {
    const charge = chargeOf(0.5);
    expect(await admitted(charge, 2)).toBe(1);
    advanceClock(61_000);
    expect(await admitted(charge, 2)).toBe(0);
    advanceClock(60_000);
    expect(await admitted(charge, 2)).toBe(1);
  });

  it('is spent once by a call whose handler runs twice', async () => {
    const charge = chargeOf(3);
    for (const call of ['one', 'one', 'two']) await server.get(Budgets).spendOnce({ call }, charge);

    expect(await admitted(charge, 3)).toBe(1);
  });

  it('takes back one use for a refund, and does not store who holds it', async () => {
    const charge = chargeOf(3);
    await admitted(charge, 3);
    await server.get(Budgets).refund({ call: 'one' }, [charge]);

    expect(await admitted(charge, 3)).toBe(1);
    expect(JSON.stringify(await server.sql('SELECT * FROM uses'))).not.toContain(charge[1]);
  });
});
