import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Jobs } from '@stagedoor/journal';
import { connect, eventually, HOSTILE, OAuthApp, Upstream, useServer, withSource } from '@stagedoor/testing';

const TOKEN = 'the-token-of-the-metrics';
const server = useServer({ STAGEDOOR_METRICS_TOKEN: TOKEN, STAGEDOOR_LOG_LEVEL: 'info' }, 'api');
const logged = [];
let admin, owner, channel, assistant;

beforeAll(async () => {
  for (const stream of [process.stdout, process.stderr])
    jest.spyOn(stream, 'write').mockImplementation((line) => logged.push(line) > 0);
  admin = await server.admin();
  ({ owner, channel } = await server.owner());
  assistant = await connect(owner, { channels: [channel], groups: ['read'] });
});
afterAll(() => jest.restoreAllMocks());

const scrape = (token = TOKEN) =>
  fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
function linesOf(response) {
  return eventually(() => {
    const lines = logged
      .map((line) => JSON.parse(line))
      .filter(({ requestId }) => requestId === response.headers.get('x-request-id'));
    if (lines.at(-1)?.message !== 'request') throw new Error('The request is not in the log.');
    return lines;
  });
}

async function figure(name) {
  const line = (await (await scrape()).text())
    .split('\n')
    .find((one) => one.startsWith(`stagedoor_${name} `));
  return Number(line?.split(' ')[1]);
}

describe('the log', () => {
  it('has a line of JSON for a request, under the id in its answer, which a visitor cannot choose', async () => {
    const response = await owner.fetch('/api/openapi.json?token=marker', {
      headers: { 'x-request-id': 'marker-of-a-visitor' },
    });

    expect(await linesOf(response)).toMatchObject([
      { method: 'GET', path: '/api/openapi.json', status: 200 },
    ]);
    expect(logged.join()).not.toContain('marker');
  });

  it('leaves out the secret of an overlay', async () => {
    const { url } = await owner.call('overlay_create', { channel, title: 'Scene' });

    expect(await linesOf(await fetch(url))).toMatchObject([{ path: expect.stringMatching(/^\/\w+$/) }]);
  });

  it('has the cause of a failure under the id that the caller is told', async () => {
    await server.sql('ALTER TABLE activity ADD CONSTRAINT broken CHECK (false) NOT VALID');
    const response = await assistant.post(
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'channel_list' } }),
    );
    await server.sql('ALTER TABLE activity DROP CONSTRAINT broken');

    expect(await response.text()).toContain(`under ${response.headers.get('x-request-id')}`);
    expect((await linesOf(response))[0]).toMatchObject({
      level: 'error',
      message: expect.stringContaining('"broken"'),
    });
  });
});

describe('the metrics', () => {
  it('do not exist without the token', async () => {
    expect((await scrape('a-wrong-guess')).status).toBe(404);
    expect((await owner.fetch('/metrics')).status).toBe(404);
  });

  it('count calls, refusals and their time', async () => {
    await assistant.call('channel_list');
    await expect(assistant.call('chat_read', { channel })).rejects.toMatchObject({
      code: 'right_not_granted',
    });

    expect(await figure('calls_total{caller="app",outcome="answered"}')).toBe(1);
    expect(await figure('refusals_total{code="right_not_granted"}')).toBe(1);
    expect(await figure('call_duration_seconds_sum{caller="app"}')).toBeGreaterThan(0);
  });

  it('show work piling up while no worker runs, and gone once one does', async () => {
    const { connection } = await connect(owner, { channels: [channel] });
    await owner.call('connection_disconnect', { connection });
    const names = [
      'queue_depth{lane="upkeep"}',
      'seal_lag_seconds{table="events"}',
      'seal_lag_seconds{table="activity"}',
      'projection_lag_seconds{projection="tallies"}',
    ];
    const behind = () => Promise.all(names.map(async (name) => Math.sign(await figure(name))));

    await eventually(async () => expect(await behind()).toEqual([1, 1, 1, 1]));
    await server.get(Jobs).startWorking();
    await eventually(async () => expect(await behind()).toEqual([0, 0, 0, 0]));
  });
});

describe('the admin', () => {
  const health = () => admin.call('admin_health');
  const choice = () => ({ groups: ['read'], channels: [{ id: channel, write: false }] });

  it('sees a job that fails', async () => {
    server.get(Jobs).define('doomed', 'upkeep', () => Promise.reject(new Error('It broke.')))('one');

    await eventually(async () =>
      expect((await health()).jobs).toMatchObject([{ job: 'doomed', reason: 'It broke.', count: 1 }]),
    );
  });

  it('sees only the start of an unknown client id, which may be a secret in the wrong field', async () => {
    await new OAuthApp(server.url, 'secret-in-the-wrong-field').ask(owner).catch(() => undefined);

    await eventually(async () => expect((await health()).signIns).toMatchObject([{ app: 'secret…' }]));
  });

  it.each([
    ['address', 'STAGEDOOR_ALLOW_ORIGINS', () => assistant.post('{}', { origin: 'https://other.example' })],
    ['registration', 'redirect_uris', () => OAuthApp.register(server.url, { redirect_uris: ['nonsense'] })],
    ['identification', 'client not found', () => new OAuthApp(server.url, 'unknown').ask(owner)],
    ['authorization', 'redirect_uri', (app) => app.ask(owner, { redirect_uri: 'https://other.example/' })],
    [
      'consent',
      '',
      async (app) =>
        owner.fetch((await owner.call('consent_deny', { request: await app.ask(owner) })).redirect),
    ],
    [
      'code',
      'does not match code_challenge',
      async (app) => app.exchange(await app.authorize(owner, choice()), { code_verifier: 'v'.repeat(43) }),
    ],
    ['refresh', 'refresh token not found', (app) => app.refresh({ refresh_token: 'made-up' })],
  ])('sees that an app failed at the step %s, and why', async (step, reason, fail) => {
    await server.sql('DELETE FROM mishaps');
    await fail(await OAuthApp.register(server.url, { client_name: HOSTILE })).catch(() => undefined);

    await eventually(async () =>
      expect((await health()).signIns).toMatchObject([{ step, reason: expect.stringContaining(reason) }]),
    );
  });
});

it('each message of a batch counts as a request under way', async () => {
  const upstream = await Upstream.start();
  upstream.calls.echo = () => new Promise(() => undefined);
  const { assistant: noisy, namespace } = await withSource(server, upstream.url);
  const waiting = noisy.call(`${namespace}_echo`).catch(() => undefined);
  await eventually(() => expect(upstream.sent('tools/call')).toHaveLength(1));
  const batchOf = (length) =>
    noisy.post(JSON.stringify(Array.from({ length }, (_, id) => ({ jsonrpc: '2.0', id, method: 'ping' }))));

  expect([(await batchOf(100)).status, (await batchOf(99)).status]).toEqual([429, 200]);
  await upstream.stop();
  await waiting;
});

it('a connection with 100 calls under way is answered 429 with Retry-After, and another is served', async () => {
  const upstream = await Upstream.start();
  const answers = [];
  upstream.calls.echo = () => new Promise((resolve) => answers.push(() => resolve({ content: [] })));
  const { assistant: noisy, namespace, owner, which } = await withSource(server, upstream.url);
  await owner.call('source_class_tools', { ...which, tools: [{ name: 'echo', class: 'read' }] });
  const call = (id) =>
    noisy.post(
      JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: `${namespace}_echo` } }),
    );
  const calls = Array.from({ length: 101 }, (_, id) => call(id));
  const first = await Promise.race(calls);

  expect([first.status, first.headers.get('retry-after')]).toEqual([429, '1']);
  expect(await assistant.list('channel_list')).toHaveLength(1);
  await upstream.stop();
  await Promise.all(calls);
});
