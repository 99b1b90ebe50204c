import { createMCPClient } from '@ai-sdk/mcp';
import { expect, open, stopWorker, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { Manager, sessionOf, userscript } from '../stage/browser/manager';
import { inspect } from '../stage/inspect';
import { button } from '../stage/steps';

const [PROBE, AUTHORIZE] = ['lumo:probe', 'lumo:authorize'];
const READING = ['list', 'get', 'diagnostics'];
const titling = (title, ...tags) =>
  userscript('Titler', ['match http://localhost/*', ...tags], `document.title = '${title}';`);
const optionTabs = (context) => context.pages().filter((page) => page.url().includes(USERSCRIPTS));

async function writing(context, peer) {
  const manager = await Manager.open(context);
  await manager.allow(peer.id);
  await manager.flip('Allow writes');
  return { manager, session: await sessionOf(peer) };
}

test('while Agent access is off, requests queue silently and nothing can be discovered', async ({
  context,
  peer,
}) => {
  expect(await peer.send(USERSCRIPTS, AUTHORIZE)).toEqual({
    ok: true,
    service: { namespace: 'userscripts', name: 'Stagedoor Userscripts', version: '0.1.0' },
    status: {
      enabled: false,
      authorized: false,
      pendingApproval: true,
      ready: false,
      reason: { code: 'USER_SCRIPTS_UNAVAILABLE', message: expect.stringContaining('Allow User Scripts') },
    },
  });
  expect(await peer.send(USERSCRIPTS, PROBE, { version: 2 })).toMatchObject({
    ok: false,
    error: { code: 'UNSUPPORTED_PROTOCOL' },
  });
  expect([
    await peer.send(USERSCRIPTS, 'other'),
    await peer.send(USERSCRIPTS, PROBE, { version: '1' }),
  ]).toEqual([undefined, undefined]);
  await expect(sessionOf(peer)).rejects.toThrow(/closed|disconnected/);
  expect(optionTabs(context)).toEqual([]);

  const manager = await Manager.open(context);
  await manager.tab('Settings');
  for (const [name, checked] of [
    ['Agent access', false],
    ['Allow writes', false],
    ['Review mode', true],
  ])
    await expect(manager.page.getByRole('switch', { name })).toBeChecked({ checked });
  await expect(manager.dialog).toBeHidden();
  await inspect(manager.page, 'settings');
  await button(manager.row('Requests', peer.id), 'Turn on Agent access and approve').click();
  await expect(manager.row('Allowed', peer.id)).toBeVisible();
  expect((await peer.send(USERSCRIPTS, PROBE)).status).toEqual({
    enabled: true,
    authorized: true,
    ready: true,
  });
  expect(await (await sessionOf(peer)).tools()).toEqual(READING);
});

test('a caller that claims another’s name and ID is a stranger, whom the user can dismiss or put off until a restart', async ({
  context,
  launch,
  peer,
  otherPeer,
}) => {
  let manager = await Manager.open(context);
  await manager.allow(peer.id);
  await peer.send(USERSCRIPTS, AUTHORIZE);
  await manager.page.close();
  const knock = async (channel) =>
    (await otherPeer.send(USERSCRIPTS, channel, { client: { id: peer.id, name: 'Peer', version: '1' } }))
      .status;
  expect(await knock(PROBE)).toMatchObject({ authorized: false, pendingApproval: true });
  await expect(sessionOf(otherPeer)).rejects.toThrow(/closed|disconnected/);
  expect(optionTabs(context)).toEqual([]);

  await knock(AUTHORIZE);
  await expect.poll(() => optionTabs(context).length).toBe(1);
  const [page] = optionTabs(context);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(otherPeer.id);
  await expect(dialog).toContainText('This is another one.');
  await expect(button(dialog, 'Approve')).toBeEnabled();
  await inspect(page, 'request');
  await button(dialog, 'Dismiss').click();
  await expect(dialog).toBeHidden();
  expect(await knock(PROBE)).not.toHaveProperty('pendingApproval');
  await knock(AUTHORIZE);
  await button(dialog, 'Later').click();
  await stopWorker(context, USERSCRIPTS);
  await knock(AUTHORIZE);
  await page.reload();
  await page.getByRole('tab', { name: 'Settings' }).click();
  await expect(page.getByRole('list', { name: 'Requests' })).toContainText(otherPeer.id);
  await expect(dialog).toBeHidden();
  expect(optionTabs(context)).toEqual([page]);

  manager = await Manager.open(context);
  await manager.write(titling('Survived'));
  await context.close();
  const restarted = await launch();
  manager = await Manager.open(restarted, { allowed: false });
  await expect(manager.dialog).toContainText(otherPeer.id);
  await expect
    .poll(() => manager.page.evaluate(async () => (await chrome.userScripts.getScripts()).length))
    .toBe(2);
});

test('each change of policy refuses the very next call on an open port', async ({ context, peer }) => {
  const { manager, session } = await writing(context, peer);
  expect(await session.tools()).toEqual([
    ...READING,
    'set_enabled',
    'create',
    'edit',
    'update',
    'install',
    'delete',
    'restore',
  ]);
  await manager.flip('Allow writes');
  expect([
    await session.call('create', { code: titling('No') }),
    await session.tools(),
    await session.call('list'),
  ]).toMatchObject([expect.stringContaining('Writes are off'), READING, { total: 0 }]);
  await manager.flip('Agent access');
  expect(await session.call('list')).toContain('Agent access is off');
  await expect(session.tools()).rejects.toThrow('Agent access is off');
  await manager.flip('Agent access');
  await peer.send(USERSCRIPTS, AUTHORIZE);
  await expect(manager.dialog).toBeHidden();
  await button(manager.row('Allowed', peer.id), 'Remove').click();
  await expect(manager.row('Allowed', peer.id)).toBeHidden();
  expect(await session.call('list')).toContain('not allowed');
  await peer.send(USERSCRIPTS, PROBE);
  await expect(manager.dialog).toBeVisible();
});

test('in review mode, an agent’s change is off until the user approves the very one that they were shown', async ({
  context,
  peer,
  site,
}) => {
  site.files['/'] = '<title>Plain</title>';
  const { manager, session } = await writing(context, peer);
  const title = async () => (await open(context, site.url())).title();
  await manager.write(titling('Mine'));
  const [{ id }] = (await session.call('list', { url: site.url() })).scripts;
  const change = (oldText, newText) => session.call('edit', { id, edits: [{ oldText, newText }] });
  expect(await change('Mine', 'First')).toMatchObject({
    reviewRequired: true,
    script: { enabled: false, pendingReview: true },
  });
  for (const tool of ['delete', 'restore']) await session.call(tool, { id });
  await manager.flip('Review mode');
  expect([await session.call('set_enabled', { ids: [id], enabled: true }), await title()]).toMatchObject([
    { code: 'REVIEW_REQUIRED', ids: [id] },
    'Plain',
  ]);

  await manager.tab('Scripts');
  await button(manager.page, 'Review').click();
  await session.call('update', {
    id,
    code: titling('Second', 'grant GM_xmlhttpRequest'),
    selfMetadata: { connect: ['*'] },
  });
  await button(manager.page, 'Approve and switch on').click();
  await expect(manager.page.getByText('has changed meanwhile')).toBeVisible();
  await button(manager.page, 'Not now').click();
  await button(manager.page, 'Review').click();
  await expect(manager.page.getByLabel('What has changed')).toContainText(/Mine.*Second/);
  await expect(manager.row('Its reach', 'Sends requests to')).toContainText('Any siteNew');
  await inspect(manager.page, 'review');
  await button(manager.page, 'Approve and switch on').click();
  await expect.poll(title).toBe('Second');

  expect(await change('Second', 'Unreviewed')).toMatchObject({
    reviewRequired: false,
    effectiveOnNextLoad: true,
  });
  await expect.poll(title).toBe('Unreviewed');

  await manager.flip('Review mode');
  await change('Unreviewed', 'Unwanted');
  await manager.tab('Scripts');
  await button(manager.page, 'Review').click();
  await button(manager.page, 'Reject, and put it back').click();
  await expect(manager.page.getByRole('switch', { name: 'Run Titler' })).toBeChecked();
  await expect.poll(title).toBe('Unreviewed');
});

test('the tools take the arguments of both sets, and fail with the contract’s codes', async ({
  context,
  peer,
  site,
}) => {
  site.files['/a.user.js'] = titling('Remote', 'namespace remote', 'tag Fun', 'require lib.js');
  site.files['/lib.js'] = '// Nothing.';
  const { manager, session } = await writing(context, peer);
  await manager.flip('Review mode');
  const url = site.url('/a.user.js', 'scripts.example');
  const { script: installed } = await session.call('install', { url });
  const {
    script: { id, codeHash },
  } = await session.call('create', { code: titling('Local'), enabled: false });
  for (const [tool, input, expected] of [
    [
      'list',
      { tag: 'fun', enabled: true },
      { total: 1, scripts: [{ id: installed.id, matches: ['http://localhost/*'] }] },
    ],
    ['list', { limit: 1 }, { total: 2, returned: 1, nextOffset: 1 }],
    ['list', { limit: 201 }, { code: 'INVALID_INPUT' }],
    ['get', { name: 'Titler' }, { code: 'AMBIGUOUS', total: 2 }],
    [
      'get',
      { name: 'Titler', namespace: 'remote', codeOffset: 3, codeLength: 2 },
      { script: { code: '==', nextOffset: 5, resources: [{ kind: 'require', bytes: 11 }] } },
    ],
    ['get', { id: 'none' }, { found: false }],
    [
      'diagnostics',
      { id },
      { runtime: { registeredCount: 1 }, counts: { total: 2, enabled: 1 }, script: { enabled: false } },
    ],
    ['create', { code: titling('Again') }, { code: 'script.duplicate' }],
    ['create', { code: 'alert(1)' }, { code: 'INVALID_CODE' }],
    ['create', { code: titling('é'.repeat(3_000_000)) }, { code: 'INVALID_INPUT' }],
    [
      'create',
      { code: userscript('Inward', [`require ${site.url('/lib.js')}`]) },
      { code: 'script.sourceRequired' },
    ],
    ['install', { url: site.url('/a.user.js', '127.0.0.1') }, { code: 'script.sourceRequired' }],
    ['install', { url }, { code: 'CONFLICT', existing: { id: installed.id } }],
    ['install', { url, replaceCodeHash: installed.codeHash }, { ok: true, updated: true }],
    [
      'update',
      { id, code: titling('New'), expectedCodeHash: 'old' },
      { code: 'CONFLICT', currentCodeHash: codeHash },
    ],
    ['update', { id, edits: [{ oldText: 'Nowhere', newText: 'x' }] }, { code: 'EDIT_FAILED', index: 0 }],
    [
      'update',
      { id, edits: [{ oldText: "'Local';", newText: '(' }] },
      {
        applied: [{ strategy: 'exact', line: 5 }],
        script: { lastError: expect.stringContaining('SyntaxError') },
      },
    ],
    ['set_enabled', { ids: [id, 'none'], enabled: false }, { updated: [id], missing: ['none'] }],
    ['delete', { id }, { trashed: true }],
    ['delete', { id }, { alreadyRemoved: true }],
    ['update', { id, code: titling('New') }, { code: 'REMOVED' }],
    ['restore', { id }, { restored: true }],
    ['restore', { id: 'none' }, { code: 'NOT_FOUND' }],
  ])
    expect.soft(await session.call(tool, input), tool).toMatchObject(expected);
  expect((await session.call('get', { id, includeCode: false })).script).not.toHaveProperty('code');
});

test('a caller has 30 writes a minute over all its ports and across a worker’s stop, listed without their parameters', async ({
  context,
  peer,
  otherPeer,
}) => {
  const { manager, session } = await writing(context, peer);
  await manager.allow(otherPeer.id);
  const write = (through) =>
    through.call('create', { code: userscript('x', ['match marker-of-a-parameter']) });
  const sessions = [session, await sessionOf(peer)];
  const results = await Promise.all(Array.from({ length: 32 }, (_, index) => write(sessions[index % 2])));
  expect(results.filter(({ code }) => code === 'RATE_LIMITED')).toHaveLength(2);
  await stopWorker(context, USERSCRIPTS);
  const again = await sessionOf(peer);
  expect([
    await write(again),
    await again.call('list'),
    await write(await sessionOf(otherPeer)),
  ]).toMatchObject([{ code: 'RATE_LIMITED' }, { total: 0 }, { code: 'INVALID_CODE' }]);

  await manager.tab('Activity');
  await expect(manager.row('Activity', peer.id)).toHaveCount(33);
  const stored = await manager.page.evaluate(() => chrome.storage.local.get(null));
  expect(stored.activity[0].argsHash).toMatch(/^[\da-f]{64}$/);
  expect(JSON.stringify(stored)).not.toContain('marker');
});

test('the MCP client of Lumo’s making can use it, and is sent no notification', async ({ context, peer }) => {
  const { manager } = await writing(context, peer);
  const faults = [];
  const client = await createMCPClient({
    transport: peer.transportTo(USERSCRIPTS),
    onUncaughtError: (fault) => faults.push(fault),
  });
  const { list } = await client.tools();
  await manager.flip('Allow writes');
  expect([JSON.parse((await list.execute({}, {})).content[0].text), faults]).toMatchObject([
    { scripts: [] },
    [],
  ]);
});
