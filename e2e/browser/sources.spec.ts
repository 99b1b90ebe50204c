import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { Upstream } from '@stagedoor/testing/upstream';
import { Agent } from '../stage/browser/agent';
import { AGENT, expect, stopWorker, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { allowUserScripts, Manager } from '../stage/browser/manager';
import { inspect } from '../stage/inspect';
import { button, flip } from '../stage/steps';

test('one probe gives each state its own words and fix, and focus probes again', async ({
  context,
  model,
  peer,
}) => {
  const agent = await Agent.open(context, model);
  await expect(agent.settings.getByRole('region', { name: 'Extensions' })).toContainText(AGENT);
  await agent.addProvider('z'.repeat(32));
  await expect(agent.settings.getByText('and this contains “z”')).toBeVisible();
  await expect(await agent.addProvider('a'.repeat(32))).toContainText(
    /Not installed, or no endpoint.*Install the extension/,
  );

  await peer.plays({ status: { enabled: false } });
  const card = await agent.addProvider(peer.id);
  await expect(card).toContainText(/Endpoint off.*switch on its agent access/);
  expect(await peer.heard()).toEqual(['lumo:probe']);
  for (const [role, words] of [
    [{ status: { authorized: false } }, /Not authorised.*Press Authorize/],
    [{ status: { authorized: false }, generation: 1 }, /Approval pending.*Approve the request/],
    [
      { status: { ready: false, reason: { code: 'NEW', message: 'Plug it <b>in</b>.' } } },
      /Not ready.*Plug it <b>in/,
    ],
    [
      { answer: { ok: false, error: { code: 'REQUESTS_DISABLED', message: 'Not now.' } } },
      /Refused.*Not now. \(REQUESTS_DISABLED\)/,
    ],
    [{ answer: 'Hello' }, /Failed.*not that of a provider/],
    [{ silent: true }, /Failed.*within 2 seconds/],
  ]) {
    await peer.plays(role);
    await button(card, 'Check').click();
    await expect(card).toContainText(words);
    await expect(card.getByRole('switch')).toBeDisabled();
  }

  for (const [generation, state] of [
    [2, 'Not authorised'],
    [1, 'Approval pending'],
  ]) {
    await peer.plays({ generation, status: { enabled: false, authorized: false } });
    await button(card, 'Check').click();
    await expect(card).toContainText('Endpoint off');
    await peer.plays({ generation, status: { authorized: false } });
    await peer.heard();
    await button(card, 'Authorize').click();
    await expect(card).toContainText(state);
    expect(await peer.heard()).toEqual(['lumo:authorize', 'lumo:probe']);
  }

  await peer.plays({});
  await agent.comeBack();
  await expect(card).toContainText(/Ready to switch on.*notes_read_note/);
  await inspect(agent.settings, 'sources');
  await peer.heard();
  expect([await agent.tools(), await peer.heard()]).toEqual([
    expect.not.arrayContaining(['notes_read_note']),
    [],
  ]);
});

test('colliding names all stay callable, a stopped worker is initialised again, and a source that is off is gone at the next step', async ({
  context,
  model,
  peer,
  otherPeer,
}) => {
  const agent = await Agent.open(context, model);
  await otherPeer.plays({ generation: 1 });
  for (const { id } of [peer, otherPeer]) await agent.switchOn(await agent.addProvider(id));
  expect(await agent.play(['notes_read_note'], ['notes_read_note_2'], ['notes_read_note_3'])).toEqual([
    `Read-Note of ${peer.id}`,
    `read note of ${peer.id}`,
    `Read-Note of ${otherPeer.id}`,
  ]);
  expect(agent.asked).toBe(1);
  expect(model.last.messages[0].content).not.toMatch(/notes_|page_read/);

  await stopWorker(context, peer.id);
  await peer.heard();
  expect(await agent.play(['notes_read_note'])).toEqual([`Read-Note of ${peer.id}`]);
  expect((await peer.heard()).slice(0, 5)).toEqual([
    'lumo:probe',
    'initialize',
    'notifications/initialized',
    'tools/list',
    'tools/call',
  ]);

  await agent.begin(['notes_hang']);
  await expect.poll(() => peer.heard()).toContain('tools/call');
  await button(agent.panel, 'Stop').click();
  await expect.poll(() => peer.heard()).toContain('notifications/cancelled');
  await expect(agent.panel.getByRole('group', { name: 'notes_hang' })).toContainText('Interrupted');

  const results = await agent.play(async () => {
    for (const { id } of [peer, otherPeer]) await flip(agent.card(id).getByRole('switch'));
    return ['notes_read_note'];
  });
  expect([results, model.last.tools.filter((name) => name.startsWith('notes'))]).toEqual([
    ['The user has switched this source off.'],
    [],
  ]);
});

for (const first of ['the agent', 'the provider'])
  test(`starting from ${first} ends in an MCP session between our two`, async ({ context, model }) => {
    const [agent, manager] = [
      await Agent.open(context, model),
      await Manager.open(context, { allowed: false }),
    ];
    await (first === 'the agent' ? manager.flip('Agent access') : manager.allow(AGENT));
    const card = await agent.addProvider(USERSCRIPTS);
    if (first === 'the agent') {
      await expect(card).toContainText('Approval pending');
      await button(manager.dialog, 'Approve').click();
      await expect(manager.dialog).toBeHidden();
      await agent.comeBack();
    }
    await expect(card).toContainText(/Not ready.*Allow User Scripts/);
    await allowUserScripts(context);
    await agent.comeBack();
    await agent.switchOn(card);
    await agent.tools();
    await stopWorker(context, USERSCRIPTS);
    expect(JSON.parse((await agent.play(['userscripts_list']))[0])).toMatchObject({ scripts: [] });
  });

test('remote servers work over Streamable HTTP and SSE, with their headers and without the user’s cookies', async ({
  context,
  model,
  site,
}) => {
  const upstream = await Upstream.start();
  await context.addCookies([{ name: 'session', value: 'mine', url: upstream.url }]);
  const streams = [];
  site.files['/sse'] = async (response) => {
    const server = new Server({ name: 'old', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: [{ name: 'ping', inputSchema: { type: 'object' } }],
    }));
    server.setRequestHandler(CallToolRequestSchema, () => ({ content: [{ type: 'text', text: 'pong' }] }));
    streams.push(new SSEServerTransport('/messages', response));
    await server.connect(streams.at(-1));
  };
  site.files['/messages'] = (response, { path, body }) => {
    response.writeHead(202).end();
    void streams.find(({ sessionId }) => path.endsWith(sessionId)).handleMessage(JSON.parse(body));
  };

  const agent = await Agent.open(context, model);
  const card = await agent.addServer('Team Wiki', upstream.url, { headers: ' X-Key :  secret \n\n' });
  await agent.switchOn(card);
  await agent.switchOn(await agent.addServer('Old', site.url('/sse'), { transport: 'SSE' }));
  await expect(await agent.addServer('Wrong', site.url('/nothing'))).toContainText(/Failed.*its MCP address/);
  await expect(agent.settings.getByRole('main')).not.toContainText('secret');
  expect(await agent.play(['team_wiki_echo', { text: 'Hi' }], ['old_ping'])).toEqual(['echo "Hi"', 'pong']);
  expect(new Set(upstream.requests.map(({ headers }) => `${headers['x-key']} ${headers.cookie}`))).toEqual(
    new Set(['secret undefined']),
  );
  expect(site.receiver.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);

  await streams[0].close();
  await streams[1].close();
  expect(await agent.play(['old_ping'])).toEqual(['pong']);
  expect(site.receiver.requests.filter(({ body }) => body.includes('"initialize"')).at(-1).path).toContain(
    streams.at(-1).sessionId,
  );

  await upstream.stop();
  expect(await agent.tools()).not.toContain('team_wiki_echo');
  await expect(agent.panel.getByText('Team Wiki: Unreachable')).toBeVisible();
  await upstream.resume();
  expect(await agent.tools()).toContain('team_wiki_echo');
  await upstream.stop();
});
