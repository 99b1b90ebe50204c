import { connect } from '@stagedoor/testing/assistant';
import { graphOf } from '@stagedoor/testing/graphs';
import { PASSWORD } from '@stagedoor/testing/person';
import { Receiver } from '@stagedoor/testing/receiver';
import { Upstream } from '@stagedoor/testing/upstream';
import { test } from '../stage/cluster/cluster';
import { expect } from '../stage/fixtures';
import { ircInput, IrcViewer, startIrc } from '../stage/irc';

// The proxy deals requests to the two API nodes in turn, so any two in a row go to both.

const twice = async (act) => [await act(), await act()];
const outcomeOf = (call) =>
  call.then(
    () => 'ok',
    ({ code }) => code,
  );

test('nodes that start together run each migration once, and print one set-up link', async ({ cluster }) => {
  const names = (await cluster.sql('SELECT name FROM migrations')).map(({ name }) => name);

  expect(names).toEqual([...new Set(names)]);
  expect(cluster.nodes.apiB.setupLink).toBe(cluster.nodes.apiA.setupLink);
});

test('a lost right and a disconnect hold at once on a node that knew better', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['overlays'] });
  const { connection } = assistant;
  const create = () => outcomeOf(assistant.call('overlay_create', { channel, title: 'Scene' }));
  expect(await twice(create)).toEqual(['ok', 'ok']);

  await owner.call('connection_set_write', { connection, channel, write: false });
  expect(await twice(create)).toEqual(['write_switch_off', 'write_switch_off']);
  await owner.call('connection_disconnect', { connection });
  expect(await twice(() => assistant.status())).toEqual([401, 401]);
});

test('the nodes count a connection’s writes, and wrong passwords, together', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['events_test'] });
  const atOnce = async (count, act) =>
    (await Promise.all(Array.from({ length: count }, () => outcomeOf(act())))).sort();

  expect(await atOnce(50, () => assistant.call('event_test', { channel, type: 'follow' }))).toEqual([
    ...Array(30).fill('ok'),
    ...Array(20).fill('rate_limited'),
  ]);
  expect(await atOnce(14, () => owner.elsewhere().signIn(`not ${PASSWORD}`))).toEqual([
    ...Array(4).fill('rate_limited'),
    ...Array(10).fill('wrong_credentials'),
  ]);
});

test('a call that waits on one node goes through once it is approved on either', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['overlays'] });
  await owner.call('connection_set_approval', { connection: assistant.connection, approval: 'writes' });
  const apiOf = (node) => `http://127.0.0.1:${cluster.nodes[node].env.PORT}/api`;

  for (const node of ['apiA', 'apiB']) {
    const call = assistant.call('overlay_create', { channel, title: node });
    await expect.poll(() => owner.list('approval_list')).toHaveLength(1);
    const [{ id }] = await owner.list('approval_list');
    await owner.fetch(`${apiOf(node)}/approval_answer`, {
      method: 'POST',
      headers: { origin: cluster.url, 'content-type': 'application/json' },
      body: JSON.stringify({ approval: id, approve: true }),
    });
    expect(await call).toHaveProperty('url');
  }
});

test('a source that is replaced under the same name is reached from every node at once', async ({
  cluster,
}) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['sources_write'] });
  const upstream = await Upstream.start();

  for (let turn = 0; turn < 2; turn++) {
    const { id: source } = await owner.call('source_add', { channel, namespace: 'moved', url: upstream.url });
    await owner.call('source_enable', { channel, source });
    await owner.call('connection_set_source', {
      connection: assistant.connection,
      channel,
      source,
      on: true,
    });
    expect(await twice(() => outcomeOf(assistant.call('moved_echo')))).toEqual(['ok', 'ok']);
    await owner.call('source_remove', { channel, source });
  }
  await upstream.stop();
});

test('an overlay and a listening client follow changes on every node', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['read'] });
  const { id: overlay, url } = await owner.call('overlay_create', { channel, title: 'Scene' });
  const picture = () => fetch(`${url}/picture`).then((response) => response.text());
  await twice(picture);
  let changes = 0;
  const clients = await twice(async () => {
    const client = await assistant.open();
    client.setNotificationHandler('notifications/tools/list_changed', () => void changes++);
    await client.listen({ toolsListChanged: true });
    return client;
  });

  await owner.call('widget_create', { channel, overlay, settings: { type: 'text', text: 'Back soon' } });
  await owner.call('feature_set', { channel, feature: 'feature:bot', on: false });

  expect(await twice(picture)).toEqual(Array(2).fill(expect.stringContaining('Back soon')));
  await expect.poll(() => changes).toBe(2);
  await Promise.all(clients.map((client) => client.close()));
});

test('when the worker that holds a platform is killed, the other takes over within 30 seconds', async ({
  cluster,
}) => {
  const { owner, channel } = await cluster.owner();
  const irc = await startIrc();
  try {
    const viewer = await IrcViewer.join(irc, 'Viewer');
    await cluster.nodes.workerB.stop();
    await owner.call('platform_connect_irc', { channel, ...ircInput(irc) });
    await viewer.hears(/^:Stagedoor\S* JOIN/);
    await cluster.restart('workerB');

    await cluster.nodes.workerA.stop('SIGKILL');
    await viewer.hears(/^:Stagedoor\S* QUIT/);
    await expect
      .poll(() => viewer.lines.filter((line) => line.includes(' JOIN ')), { timeout: 30_000 })
      .toHaveLength(1);
    await expect
      .poll(() => owner.list('channel_connections', { channel }))
      .toMatchObject([{ state: 'connected' }]);
    await owner.call('chat_send', { channel, text: 'Still here' });
    await viewer.hears(/Still here/);
    viewer.say('Good');

    const heard = async () =>
      (await owner.list('chat_read', { channel })).map(({ untrusted }) => untrusted.text);
    await expect.poll(() => twice(heard)).toEqual(Array(2).fill(['Good', 'Still here']));
  } finally {
    await Promise.all([irc.remove(), cluster.restart('workerA')]);
  }
});

test('workers that are told to stop finish their jobs first', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const held = [];
  const receiver = await Receiver.start((_, response) => held.push(response));
  const graph = graphOf(['manual'], ['webhook', { url: receiver.url() }]);
  const { id: automation } = await owner.call('automation_create', { channel, name: 'Bell', ...graph });
  await owner.call('automation_run', { channel, automation });
  await expect.poll(() => held).toHaveLength(1);

  const { workerA, workerB } = cluster.nodes;
  const stopped = [workerA.stop(), workerB.stop()];
  await Promise.race(stopped);
  held[0].end('ok');

  expect(await Promise.all(stopped)).toEqual([0, 0]);
  expect(await owner.list('automation_runs', { channel, automation })).toMatchObject([
    { status: 'succeeded' },
  ]);
  await Promise.all([cluster.restart('workerA'), cluster.restart('workerB'), receiver.close()]);
});

test('nodes that are told to stop finish their calls first', async ({ cluster }) => {
  const { owner, channel } = await cluster.owner();
  const upstream = await Upstream.start();
  const answers = [];
  upstream.calls.echo = () =>
    new Promise((resolve) => answers.push(() => resolve({ content: [], structuredContent: { done: true } })));
  const { id: source } = await owner.call('source_add', { channel, namespace: 'slow', url: upstream.url });
  await owner.call('source_enable', { channel, source });
  const assistant = await connect(owner, {
    channels: [channel],
    groups: ['sources_write'],
    sources: [source],
  });
  const calls = Promise.all([assistant.call('slow_echo'), assistant.call('slow_echo')]);
  await expect.poll(() => answers).toHaveLength(2);

  const stopped = Promise.all([cluster.nodes.apiA.stop(), cluster.nodes.apiB.stop()]);
  await expect.poll(async () => (await owner.fetch('/healthz')).status).toBe(502);
  for (const answer of answers) answer();

  expect(await calls).toEqual([{ done: true }, { done: true }]);
  expect(await stopped).toEqual([0, 0]);
  await Promise.all([cluster.restart('apiA'), cluster.restart('apiB'), upstream.stop()]);
  expect(await owner.list('activity_list', { connection: assistant.connection })).toMatchObject([
    { outcome: 'ok' },
    { outcome: 'ok' },
  ]);
});
