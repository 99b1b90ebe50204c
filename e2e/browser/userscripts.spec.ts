import { expect, open, stopWorker, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { allowUserScripts, Manager, userscript } from '../stage/browser/manager';
import { inspect } from '../stage/inspect';
import { button, flip } from '../stage/steps';

const HERE = 'match http://localhost/*';
const mark = (name, value = "'yes'") => `document.documentElement.dataset.${name} = ${value};`;
const marksOf = (frame) => frame.evaluate(() => ({ ...document.documentElement.dataset }));

test('a script runs where and when its header says', async ({ context, site, page }) => {
  site.files['/'] = site.files['/private'] = '<body><iframe src="/frame"></iframe>';
  site.files['/frame'] = '<script>window.own = "seen"</script>';
  const manager = await Manager.open(context);
  for (const [name, ...tags] of [
    ['matched', HERE, 'exclude */private*'],
    ['globbed', 'include http://*.example:*/', 'grant GM_log'],
    ['expressed', String.raw`include /:\d+\/priv/`],
    ['top', HERE, 'noframes'],
  ])
    await manager.write(userscript(name, tags, mark(name)));
  await manager.write(
    userscript('early', [HERE, 'run-at document-start', 'noframes'], mark('early', 'String(document.body)')),
  );
  await manager.write(
    userscript('inPage', ['match *://*/frame', 'grant none'], mark('inpage', 'window.own')),
  );
  await manager.write(
    userscript('apart', ['match *://*/frame', 'grant GM_log'], mark('apart', 'window.own')),
  );

  const framed = { inpage: 'seen', apart: 'undefined' };
  for (const [address, top, frame] of [
    [site.url('/#part'), { matched: 'yes', top: 'yes', early: 'null' }, { matched: 'yes', ...framed }],
    [site.url('/private'), { expressed: 'yes', top: 'yes', early: 'null' }, { matched: 'yes', ...framed }],
    [site.url('/', 'a.example'), { globbed: 'yes' }, framed],
  ]) {
    await page.goto(address);
    await expect.poll(() => Promise.all(page.frames().map(marksOf))).toEqual([top, frame]);
  }
  await expect(manager.row('Scripts', 'matched')).toContainText('Last ran');
});

test('grants work in both spellings, also after the worker was stopped, and nothing is given without one', async ({
  context,
  site,
  page,
}) => {
  Object.assign(site.files, {
    '/': '<body>',
    '/lib.js': 'function double(n) { return 2 * n; }',
    '/words': 'Grüße',
  });
  site.files['/api'] = (response, { body, headers }) =>
    response.end(JSON.stringify({ body, key: headers['x-key'] }));
  site.files['/away'] = (response) =>
    response.writeHead(302, { location: site.url('/words', 'c.example') }).end();
  const manager = await Manager.open(context);
  const grants = [
    'GM_getValue',
    'GM.setValue',
    'GM_deleteValue',
    'GM_listValues',
    'GM_addStyle',
    'GM_getResourceText',
    'GM.getResourceUrl',
    'GM.xmlHttpRequest',
  ];
  const tags = [
    HERE,
    `require ${site.url('/lib.js')}`,
    `resource words ${site.url('/words')}`,
    'connect a.example',
    ...grants.map((one) => `grant ${one}`),
  ];
  await manager.write(
    userscript(
      'Granted',
      tags,
      `
    const visits = GM_getValue('visits', 0) + 1;
    await GM.setValue('visits', visits);
    GM_setValue('gone', {}); await GM.deleteValue('gone');
    GM_addStyle('body { color: rgb(1, 2, 3) }');
    const posted = await new Promise((onload) => GM_xmlhttpRequest({ method: 'POST', url: '${site.url('/api', 'sub.a.example')}', data: 'Zoë', headers: { 'X-Key': 'k' }, responseType: 'json', onload }));
    const refused = await Promise.all(['${site.url('/secret', 'b.example')}', '${site.url('/away', 'a.example')}'].map((url) => GM.xmlHttpRequest({ url }).catch((error) => error.message)));
    document.title = JSON.stringify([visits, await GM.listValues(), double(2), GM_getResourceText('words'), (await GM.getResourceUrl('words')).slice(0, 14), GM_info.script.name, posted.response, refused, typeof GM_registerMenuCommand]);`,
    ),
  );
  await manager.write(
    userscript(
      'Early',
      [HERE, 'run-at document-start', 'grant GM_getValue', 'grant GM_setValue'],
      `const seen = GM_getValue('visits', 0), body = String(document.body); await GM.setValue('visits', seen + 1); ${mark('early', 'seen + body')}`,
    ),
  );

  for (const visits of [1, 2]) {
    await page.goto(site.url());
    await expect(page).toHaveTitle(/^\[/);
    expect(JSON.parse(await page.title())).toEqual([
      visits,
      ['visits'],
      4,
      'Grüße',
      'data:text/html',
      'Granted',
      { body: 'Zoë', key: 'k' },
      ['b', 'c'].map((host) => expect.stringContaining(`may not reach ${host}.example`)),
      'undefined',
    ]);
    await expect(page.locator('html')).toHaveAttribute('data-early', `${visits - 1}null`);
    await expect(page.locator('body')).toHaveCSS('color', 'rgb(1, 2, 3)');
    await stopWorker(context, USERSCRIPTS);
  }
  expect([site.receiver.at('/secret'), site.receiver.at('/lib.js').length]).toEqual([[], 1]);
});

test('scripts work as people write them: with strict libraries and polyfills, waiting for load, and reloading after a write', async ({
  context,
  site,
  page,
}) => {
  Object.assign(site.files, {
    '/': '<script>var own = "seen"</script>',
    '/strict.js':
      '"use strict"; const GM_getResourceText = 1; if (typeof GM_addStyle === "undefined") this.GM_addStyle = () => "filled";',
  });
  const manager = await Manager.open(context);
  const keeping = [HERE, 'grant GM_getValue', 'grant GM_setValue'];
  await manager.write(
    userscript(
      'Libraries',
      [...keeping, `require ${site.url('/strict.js')}`, 'require data:,var two = 2'],
      `loose = GM_addStyle() + two; addEventListener('load', () => { ${mark('loaded', 'loose')} });`,
    ),
  );
  await manager.write(userscript('Unsafe', [HERE, 'grant unsafeWindow'], mark('own', 'unsafeWindow.own')));
  await manager.write(
    userscript(
      'Reloading',
      [...keeping, 'run-at document-start'],
      `const seen = GM_getValue('count', 0); if (seen < 5) { GM_setValue('count', seen + 1); location.search += seen; }`,
    ),
  );
  await page.goto(site.url(), { waitUntil: 'commit' });
  await expect(page).toHaveURL(site.url('/?01234'));
  await expect(page.locator('html')).toHaveAttribute('data-loaded', 'filled2');
  await expect(page.locator('html')).toHaveAttribute('data-own', 'seen');

  await button(manager.page, 'New script').click();
  await manager.type(userscript('Misled', [`require ${site.url('/')}`]));
  await expect(manager.page.getByText('is not a script')).toBeVisible();
});

test('the popup has the page’s scripts, their switches and their menu commands', async ({
  context,
  site,
  page,
}) => {
  site.files['/'] = '<body>';
  const manager = await Manager.open(context);
  await manager.write(userscript('Elsewhere', ['match https://other.example/*']));
  await manager.write(
    userscript(
      'Menu',
      [HERE, 'grant GM.registerMenuCommand'],
      `GM.registerMenuCommand('Say hello', () => { document.title = 'Hello'; }); document.title = 'Ready';`,
    ),
  );
  await page.goto(site.url());
  await expect(page).toHaveTitle('Ready');
  const popup = await context.newPage();
  await page.bringToFront();
  await popup.goto(`chrome-extension://${USERSCRIPTS}/popup.html`);
  await expect(popup.getByRole('listitem')).toHaveText([/^Menu/]);
  await expect(popup.getByRole('switch', { name: 'Run Menu' })).toBeChecked();
  await inspect(popup, 'popup');
  await button(popup, 'Say hello').click();
  await expect(page).toHaveTitle('Hello');
});

test('a script is installed from a URL after it was shown, and is edited, switched off, trashed and brought back', async ({
  context,
  site,
  page,
}) => {
  site.files['/'] = '<title>Plain</title>';
  site.files['/a.user.js'] =
    `\uFEFF${userscript('Titler', ['name:de\tBetitler', 'match\thttp://localhost/*'], 'document.title = "Changed";').replaceAll('\n', '\r\n')}`;
  const manager = await Manager.open(context, { allowed: false });
  const { page: options } = manager;
  await expect(options.getByText('Allow User Scripts')).toBeVisible();
  await inspect(options, 'empty');
  await button(options, 'Install from a URL').click();
  for (const [path, words] of [
    ['/missing', 'answered 404'],
    ['/', 'There is no header'],
    ['/a.user.js', 'would run as soon as'],
  ]) {
    await options.getByLabel('Address').fill(site.url(path));
    await button(options, 'Show it').click();
    await expect(options.getByText(words)).toBeVisible();
  }
  await button(options, 'Install').click();
  const row = manager.row('Scripts', 'Titler');
  await expect(row).toBeVisible();
  await allowUserScripts(context);
  const titleIs = (title) =>
    expect(async () => {
      await page.goto(site.url());
      expect(await page.title()).toBe(title);
    }).toPass();
  await options.evaluate(() => dispatchEvent(new Event('focus')));
  await titleIs('Changed');

  await button(row, 'Edit').click();
  await manager.type(userscript('Titler', ['match example.com']));
  await expect(options.getByText('“example.com” is not a match pattern')).toBeVisible();
  await inspect(options, 'editor');
  await manager.type(userscript('Titler', [HERE], 'document.title = "Edited"; setTimeout(() => missing());'));
  await button(options, 'Dismiss').click();
  await button(options, 'Close').click();
  const other = await open(context, site.url());
  await expect(other).toHaveTitle('Edited');
  await expect(row).toContainText('Last error: ReferenceError: missing is not defined');
  await other.close();
  await inspect(options, 'scripts');

  await flip(row.getByRole('switch'));
  await titleIs('Plain');
  await button(row, 'Trash').click();
  await manager.tab('Trash');
  await button(manager.row('Trash', 'Titler'), 'Restore').click();
  await manager.tab('Scripts');
  await button(row, 'Trash').click();
  await manager.tab('Trash');
  options.once('dialog', (dialog) => dialog.accept());
  await button(options, 'Erase').click();
  await expect(options.getByText('The trash is empty')).toBeVisible();
});
