import { connect } from '@stagedoor/testing/assistant';
import { eventually, pause } from '@stagedoor/testing/eventually';
import { everySecond } from '@stagedoor/testing/graphs';
import { Person } from '@stagedoor/testing/person';
import { ADMITTED, offTheRecord } from '@stagedoor/testing/record';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { Upstream } from '@stagedoor/testing/upstream';
import { Redis } from 'ioredis';
import { SECRET, test } from '../stage/cluster/cluster';
import { Traffic } from '../stage/cluster/traffic';
import { expect } from '../stage/fixtures';

test.use({ settings: { STAGEDOOR_CALLS_PER_MINUTE: '1e6', STAGEDOOR_WRITES_PER_MINUTE: '1e6' } });
test.describe.configure({ timeout: 600_000 });
const patient = expect.configure({ timeout: 60_000 });

/** A high-risk connection lapses after seven idle days. One made by a node with this clock has four seconds left. */
const LAST_WEEK = `const now = Date.now; Date.now = () => now() - 7 * 86400000 + 4000;`;

let lastWeek;
test.beforeEach(async ({ cluster }) => {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(LAST_WEEK)}`;
  lastWeek = new ServerProcess({ ...cluster.env, PUBLIC_URL: '', NODE_OPTIONS }, ['start', '--role', 'api']);
  await lastWeek.ready();
});
test.afterEach(() => lastWeek.stop('SIGKILL'));

const ADMITTED_AFTER_THE_END = `
  SELECT activity.* FROM activity JOIN events ON events.stream = 'connection:' || activity.connection
  WHERE events.type IN ('ConnectionRevoked', 'ConnectionExpired') AND activity.type IN ('CallAnswered', 'EffectStarted')
    AND activity.seq > events.seq`;

/** Each breaks something, and may return how it is brought back after service has resumed without it. */
const FAULTS = {
  'an API node is killed': async ({ cluster }) => {
    await cluster.nodes.apiA.stop('SIGKILL');
    return () => cluster.restart('apiA');
  },
  'a worker is killed': async ({ cluster }) => {
    await cluster.nodes.workerA.stop('SIGKILL');
    return () => cluster.restart('workerA');
  },
  'PostgreSQL stops abruptly': async ({ cluster: { postgres, admin } }) => {
    await postgres.kill('SIGQUIT');
    const refusal = await admin.post('channel_list', '{}');
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([503, '5']);
    expect((await admin.fetch('/readyz')).status).toBe(503);
    await pause(3000);
    await postgres.start();
  },
  'Redis stops, and comes back empty': async ({ cluster: { redis }, traffic }) => {
    await redis.kill();
    await flows(traffic);
    await pause(3000);
    await redis.start();
  },
  'Redis is flushed': async ({ cluster: { redis } }) => {
    const client = new Redis(redis.url);
    await client.flushall().finally(() => client.disconnect());
  },
  'an upstream restarts': async ({ upstream }) => {
    await upstream.stop();
    await pause(1000);
    await upstream.resume();
  },
};

function grows(list) {
  const before = list().length;
  return patient.poll(() => list().length).toBeGreaterThan(before + 2);
}

const flows = (traffic) => Promise.all(traffic.map((one) => grows(() => one.answered)));

/** An app with automations that are firing. */
async function busyApp(owner, channel, url, automations) {
  const assistant = await connect(owner, { channels: [channel] });
  for (let count = 0; count < automations; count++)
    await assistant.call('automation_create', { channel, name: 'Bell', ...everySecond(url) });
  return assistant;
}

function repeated(values) {
  return values.filter((value, index) => values.indexOf(value) !== index);
}

test('through each fault under load, the three promises hold and service resumes unaided', async ({
  cluster,
  receiver,
}) => {
  const { owner } = await cluster.owner();
  const ownerThen = Object.assign(new Person(lastWeek.url), { email: owner.email });
  await ownerThen.signIn();
  const channel = await ownerThen.createChannel();
  const upstream = await Upstream.start();
  const echoed = [];
  upstream.calls.echo = (input) => void echoed.push(input);
  const { id: source } = await owner.call('source_add', { channel, namespace: 'demo', url: upstream.url });
  await owner.call('source_enable', { channel, source });
  const relayed = await connect(owner, { channels: [channel], groups: ['sources_write'], sources: [source] });
  const steady = await busyApp(owner, channel, receiver.url('/steady'), 1);
  const traffic = [
    new Traffic(steady, 'channel_list', 'after', 4),
    new Traffic(relayed, 'demo_echo', 'text'),
  ];
  const ended = [];

  try {
    for (const [name, fault] of Object.entries(FAULTS)) {
      await test.step(name, async () => {
        const revoked = await busyApp(owner, channel, receiver.url('/revoked'), 8);
        ended.push(new Traffic(revoked, 'channel_list', 'after'));
        await flows([...traffic, ended.at(-1)]);
        // To the workers, all that this node makes has expired, so a sweep can take it away midway.
        await eventually(() => busyApp(ownerThen, channel, receiver.url('/lapsing'), 1));

        await owner.call('connection_disconnect', { connection: revoked.connection });
        const bringBack = await fault({ cluster, upstream, traffic });

        await Promise.all([flows(traffic), grows(() => receiver.at('/steady'))]);
        const on = async () =>
          (await owner.list('automation_list', { channel, limit: 200 })).filter(({ enabled }) => enabled);
        await patient.poll(on).toHaveLength(1);
        await patient.poll(() => cluster.sql('SELECT id FROM connections WHERE NOT settled')).toHaveLength(2);
        await Promise.all([ended.at(-1).stop(), bringBack?.()]);

        const reads = [traffic[0], ...ended].flatMap((one) => one.answered);
        const relays = [...echoed];
        const echoes = [traffic[1].answered, relays].map((inputs) =>
          inputs.map((input) => ({ arguments: input, name: 'echo' })),
        );
        const hooks = [...receiver.requests];
        const admitted = await cluster.sql(ADMITTED);
        const calls = new Set(admitted.map(({ call }) => call));

        for (const inputs of [reads, ...echoes]) expect(offTheRecord(inputs, admitted, SECRET)).toEqual([]);
        expect(hooks.filter(({ headers }) => !calls.has(headers['stagedoor-call']))).toEqual([]);
        expect(await cluster.sql(ADMITTED_AFTER_THE_END)).toEqual([]);
        expect(
          repeated([...relays.map(({ text }) => text), ...hooks.map(({ body }) => JSON.parse(body).run)]),
        ).toEqual([]);
      });
    }
  } finally {
    await Promise.all([...[...traffic, ...ended].map((one) => one.stop()), upstream.stop()]);
  }

  // The query would have found a late call: without its last condition, it finds those that came in time.
  expect(await cluster.sql(ADMITTED_AFTER_THE_END.replace('seq >', 'seq <'))).not.toEqual([]);
  const verify = new ServerProcess(cluster.env, ['verify']);
  expect(await verify.ended, verify.output).toBe(0);
});
