import { expect, open, stopWorker, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { sessionOf, titling, userscript, writing } from '../stage/browser/manager';
import { inspect } from '../stage/inspect';
import { button } from '../stage/steps';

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
