import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { Jobs } from '@stagedoor/journal';
import { connect, eventually, graphOf, pause, useServer, WITHOUT } from '@stagedoor/testing';
import { AutomationStore } from './automation-store';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '60' });
const { apply } = AutomationStore.prototype;
const onApply = () => jest.spyOn(AutomationStore.prototype, 'apply');
afterEach(() => jest.restoreAllMocks());

async function scene() {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  const { connection } = assistant;
  return {
    create: () => assistant.call('automation_create', { channel, name: 'Bell', ...graphOf(['manual']) }),
    disconnect: () => owner.call('connection_disconnect', { connection }),
    settled: () =>
      eventually(async () => {
        const events = await server.eventsOf(`connection:${connection}`);
        expect(events.filter((type) => type === 'CascadeCompleted')).toHaveLength(1);
      }),
    notices: async () => (await owner.list('notice_list')).filter(({ kind }) => kind === 'connection_ended'),
    stillOn: async () => (await owner.list('automation_list', { channel })).filter(({ enabled }) => enabled),
  };
}

describe('an automation that was decided on before a revocation, and commits after its cascade,', () => {
  async function race() {
    const { create, disconnect, settled, stillOn } = await scene();
    onApply().mockImplementationOnce(async function (...parameters) {
      await apply.apply(this, parameters);
      await disconnect();
      await settled();
    });
    const { code } = await create().catch((refusal) => refusal);
    return { code, left: (await stillOn()).length };
  }

  it('is refused', async () => {
    expect(await race()).toEqual({ code: 'connection_ended', left: 0 });
  });

  it('stays on without the fence’s check', async () => {
    const restore = await server.alterFence(...WITHOUT.check);
    expect(await race().finally(restore)).toEqual({ code: undefined, left: 1 });
  });
});

describe('an automation whose transaction is open when a revocation comes', () => {
  async function race() {
    const { create, disconnect, settled, stillOn } = await scene();
    let cascade;
    onApply().mockImplementationOnce(async function (work, ...parameters) {
      await apply.call(this, work, ...parameters);
      work.write(() => {
        cascade = disconnect().then(settled);
        return Promise.race([cascade, eventually(revocationWaits, 10_000).catch(() => undefined)]);
      });
    });
    await create();
    await cascade;
    return (await stillOn()).length;
  }

  async function revocationWaits() {
    expect(
      await server.sql(`SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted`),
    ).not.toEqual([]);
  }

  it('lands first, and is switched off', async () => {
    expect(await race()).toBe(0);
  });

  it('stays on without the fence’s locks', async () => {
    const restore = await server.alterFence(...WITHOUT.locks);
    expect(await race().finally(restore)).toBe(1);
  });
});

describe('a cascade whose job dies, with the whole queue, after 30 of 40 automations, of which 25 were committed', () => {
  async function interrupted() {
    const { create, disconnect, ...outcome } = await scene();
    for (let count = 0; count < 40; count++) await create();
    jest.spyOn(Logger.prototype, 'error').mockReturnValue();
    const wiped = new Promise((resolve) => {
      const spy = onApply().mockImplementation(async function (...parameters) {
        if (spy.mock.calls.length !== 31) return apply.apply(this, parameters);
        await server.get(Jobs).lanes.upkeep.queue.obliterate({ force: true }).then(resolve);
        throw new Error('The worker is gone.');
      });
    });
    await disconnect();
    await wiped;
    return outcome;
  }

  it('is finished by the sweep, with one notice', async () => {
    const { settled, stillOn, notices } = await interrupted();
    await settled();
    expect(await stillOn()).toEqual([]);
    expect(await notices()).toHaveLength(1);
  });

  it('leaves 15 on when the sweep does nothing', async () => {
    const sweep = jest.fn();
    server.get(Jobs).handlers.set('connections-sweep', sweep);
    const { stillOn } = await interrupted();
    sweep.mockClear();
    await eventually(() => expect(sweep).toHaveBeenCalled());
    await pause(500);
    expect(await stillOn()).toHaveLength(15);
  });
});
