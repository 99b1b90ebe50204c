import { createMCPClient } from '@ai-sdk/mcp';
import { expect, stopWorker, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { Manager, sessionOf, titling, writing } from '../stage/browser/manager';
import { inspect } from '../stage/inspect';
import { button } from '../stage/steps';

const [PROBE, AUTHORIZE] = ['lumo:probe', 'lumo:authorize'];
const READING = ['list', 'get', 'diagnostics'];
const optionTabs = (context) => context.pages().filter((page) => page.url().includes(USERSCRIPTS));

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
