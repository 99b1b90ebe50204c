import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { CallLimits } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { HOUR, MINUTE } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, graphOf, Receiver, useServer } from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '3' });
const unanswered = [];
let receiver;

beforeAll(async () => {
  receiver = await Receiver.start(({ path }, response) => {
    if (path === '/hang-up') response.destroy();
    else if (path === '/garbled')
      response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(Buffer.alloc(2 ** 21));
    else if (path === '/silent') unanswered.push(response);
    else response.writeHead(Number(/^\/(\d{3})$/.exec(path)?.[1] ?? 200), { Location: '/moved' }).end();
  });
});
afterAll(() => receiver.close());

const hook = (path, body) => ['webhook', { url: receiver.url(path), body }];

async function built(...chain) {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  const { id } = await assistant.call('automation_create', { channel, name: 'Bell', ...graphOf(...chain) });
  const which = { channel, automation: id };
  const latest = (expected) =>
    eventually(async () => {
      const [run] = await owner.list('automation_runs', which);
      expect(run).toMatchObject(expected);
      return run;
    });
  return { owner, channel, assistant, which, latest, run: () => owner.call('automation_run', which) };
}

const WAITING = { steps: [{}, { status: 'waiting' }] };

describe('a webhook', () => {
  it('posts its body, and is on record with its run, its automation and its connection', async () => {
    const { assistant, which, latest, run } = await built(['manual'], hook('/body', { text: 'Hé "you"' }));
    const { id } = await run();
    await latest({
      id,
      status: 'succeeded',
      steps: [{}, { detail: expect.stringContaining('answered 200') }],
    });

    const [{ method, body, headers }] = receiver.at('/body');
    expect([method, JSON.parse(body)]).toEqual(['POST', { text: 'Hé "you"' }]);
    const envelope = { actor: { automation: which.automation, run: id }, connection: assistant.connection };
    await eventually(async () =>
      expect(
        await server.sql('SELECT * FROM activity WHERE call = $1 ORDER BY seq', [headers['stagedoor-call']]),
      ).toMatchObject([
        { type: 'EffectStarted', ...envelope },
        { type: 'EffectFinished', data: { outcome: 'ok' }, ...envelope },
      ]),
    );
  });

  it.each([
    ['/500', 'failed', 'answered 500'],
    ['/302', 'failed', 'would lose the body'],
    ['/hang-up', 'unknown', 'broke off'],
  ])('to %s ends as %s, is not tried again, and stops what follows', async (path, status, cause) => {
    const { latest, run } = await built(['manual'], hook(path), hook('/after'));
    await run();
    await latest({
      status,
      reason: expect.stringContaining(cause),
      steps: [{}, { status }, { status: 'skipped' }],
    });
    expect([receiver.at(path).length, receiver.at('/after').length]).toEqual([1, 0]);
  });

  it.each(['/garbled', '/303', '/307'])('to %s was delivered, and succeeds', async (path) => {
    const { latest, run } = await built(['manual'], hook(path, { to: path }));
    await run();
    await latest({ status: 'succeeded' });
    expect(receiver.requests.at(-1)).toMatchObject({ method: 'POST', body: JSON.stringify({ to: path }) });
  });

  it('that is never answered holds up only its own channel', async () => {
    const slow = await built(['manual'], hook('/silent'));
    for (let run = 0; run < 70; run++) await slow.run();
    const healthy = await built(['manual'], hook('/healthy'));
    await healthy.run();
    await healthy.latest({ status: 'succeeded' });

    expect(unanswered.filter(({ destroyed }) => !destroyed).length).toBeLessThanOrEqual(8);
    await slow.owner.call('automation_delete', slow.which);
    for (const response of unanswered) response.end();
  });

  it('to a private address that is not allowed fails, and names the setting', async () => {
    const stranger = await Receiver.start(undefined, '127.0.0.2');
    const { latest, run } = await built(['manual'], ['webhook', { url: stranger.url() }]);
    await run();
    await latest({ status: 'failed', reason: expect.stringContaining('STAGEDOOR_ALLOW_HOSTS') });
    expect(stranger.requests).toEqual([]);
    await stranger.close();
  });
});

it('a timer runs again and again, past its app’s write limit, until it is switched off', async () => {
  const { owner, which } = await built(['timer', { everySeconds: 1 }], hook('/timer'));
  await eventually(() => expect(receiver.at('/timer').length).toBeGreaterThan(3));

  await owner.call('automation_set_enabled', { ...which, enabled: false });
  expect(await server.sql('SELECT * FROM timers WHERE automation = $1', [which.automation])).toEqual([]);
  await expect(owner.call('automation_run', which)).rejects.toThrow('switched off');
});

describe('a run that is in a delay', () => {
  it('goes on after a restart', async () => {
    const { latest, run } = await built(['manual'], ['delay', { seconds: 3600 }], hook('/delayed'));
    await run();
    await latest(WAITING);
    expect(receiver.at('/delayed')).toEqual([]);

    await server.stop();
    advanceClock(HOUR);
    await server.start();
    await latest({ status: 'succeeded' });
    expect(receiver.at('/delayed')).toHaveLength(1);
  });

  it('stops when its automation is switched off', async () => {
    const { owner, which, latest, run } = await built(
      ['manual'],
      ['delay', { seconds: 3600 }],
      hook('/never'),
    );
    await run();
    await latest(WAITING);
    await owner.call('automation_set_enabled', { ...which, enabled: false });
    expect(await latest({ status: 'stopped' })).toMatchObject({ steps: [{}, { status: 'stopped' }] });
  });
});

describe('a run is skipped, and says why,', () => {
  it('while its sponsor’s write switch is off', async () => {
    const { owner, channel, assistant, which, latest, run } = await built(['manual'], hook('/switch'));
    await owner.call('connection_set_write', { connection: assistant.connection, channel, write: false });
    await run();

    const reason = expect.stringContaining('Write & change is off');
    await latest({ status: 'skipped', reason });
    expect(await owner.call('automation_get', which)).toMatchObject({ blocked: reason });
    expect(receiver.at('/switch')).toEqual([]);
  });

  it('when the channel’s timers have used their steps, and they all rest', async () => {
    const { owner, channel } = await server.owner();
    const heavy = graphOf(['timer', { everySeconds: 1 }], ...Array(99).fill(['delay', { seconds: 3600 }]));
    const automations = [];
    for (let count = 0; count < 15; count++) {
      automations.push((await owner.call('automation_create', { channel, name: 'Heavy', ...heavy })).id);
    }
    const runs = () => server.sql('SELECT reason FROM runs WHERE automation = ANY($1)', [automations]);
    await eventually(async () =>
      expect(await runs()).toContainEqual({ reason: expect.stringContaining('3000 steps') }),
    );
    expect((await runs()).filter(({ reason }) => reason === null)).toHaveLength(30);
    for (const automation of automations) await owner.call('automation_delete', { channel, automation });
  });

  it('while the channel’s budget of effects is used up', async () => {
    const { channel, latest, run } = await built(['manual'], hook('/budget'));
    const origin = { actor: { kind: 'automation' }, channel };
    const effect = (work) => {
      work.attribute(origin);
      server.get(CallLimits).charge(work, { kind: 'effect' });
    };
    await Promise.all(Array.from({ length: 600 }, () => server.get(Journal).transact(effect)));
    await run();
    await latest({ status: 'skipped', reason: expect.stringContaining('600 effects a minute') });
    expect(receiver.at('/budget')).toEqual([]);

    advanceClock(MINUTE);
    await run();
    await latest({ status: 'succeeded' });
  });
});
