import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../stage/browser/agent';
import { AGENT, DIST, expect, open, test, USERSCRIPTS } from '../stage/browser/fixtures';
import { button } from '../stage/steps';

const FORM = `<title>Order</title><h1>Order <a href="/help">here</a></h1><p hidden>Hidden words</p>
  <table><tr><th>Item</th></tr><tr><td>Tea</td></tr></table><table></table>
  <form action="/thanks"><label>Name <input name="name" value="old"></label><input type="password" aria-label="PIN" value="4711">
  <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
  <label><input type="checkbox" name="gift"> Gift</label><input type="date" name="day" aria-label="Day"><button>Send</button></form>
  <button id="more" onclick="setTimeout(() => this.after('Here is more'), 400)">More</button>`;

test('the page tools read, fill in, click, type, wait and take a picture', async ({
  context,
  model,
  site,
  page,
}) => {
  Object.assign(site.files, { '/': FORM, '/thanks': '<title>Thanks</title><h1>Thanks</h1>' });
  const agent = await Agent.open(context, model);
  await page.goto(site.url());
  const tabId = await agent.tabOf(page);
  const [read, paged, snapshot] = (
    await agent.play(
      ['page_read', { tabId }],
      ['page_read', { tabId, offset: 2, maxChars: 5 }],
      ['page_snapshot', { tabId }],
    )
  ).map((text) => JSON.parse(text));
  expect(agent.asked).toBe(0);
  expect(read.text).toContain(`# Order [here](${site.url('/help')})\n\n| Item |\n| --- |\n| Tea |`);
  expect(paged).toMatchObject({ text: 'Order', nextOffset: 7, totalChars: read.text.length });
  expect(read.text + snapshot.text).not.toMatch(/Hidden|4711/);
  const ref = (name) => new RegExp(`"${name}" \\[ref=(\\S+)\\]`).exec(snapshot.text)[1];

  const results = await agent.play(
    ...Object.entries({ Name: 'Zoë {x}', Size: 'Large', Gift: 'true', Day: '2027-01-31' }).map(
      ([name, value]) => ['page_fill', { tabId, ref: ref(name), value }],
    ),
    ['page_click', { tabId, selector: 'button' }],
    ['page_click', { tabId, selector: '#more' }],
    ['page_wait', { tabId, text: 'Here is more' }],
    ['page_wait', { tabId, condition: 'document.title = "Ran"' }],
    ['page_keyboard', { tabId, ref: ref('Name'), text: ' [y]', key: 'Enter' }],
    ['page_wait', { tabId, selector: 'h1', text: 'Thanks' }],
    ['page_click', { tabId, ref: ref('Send') }],
  );
  expect(results.slice(4)).toEqual([
    expect.stringContaining('2 elements fit'),
    'It was clicked.',
    'It is there.',
    expect.stringContaining('condition'),
    expect.any(String),
    'It is there.',
    expect.stringContaining('not on the page any more'),
  ]);
  expect(agent.asked).toBe(8);
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({
    name: 'Zoë {x} [y]',
    size: 'l',
    gift: 'on',
    day: '2027-01-31',
  });

  const [back] = await agent.play(
    ['browser_navigate', { tabId, action: 'back' }],
    ['browser_tabs', { action: 'activate', tabId }],
    ['page_screenshot'],
  );
  expect(JSON.parse(back)).toMatchObject({ title: 'Order' });
  expect(model.last.messages.at(-1).content[1].image_url.url).toMatch(/^data:image\/jpeg;base64,\/9j\//);
});

test('the user is told which element a call is aimed at, and the model when a call did not do its job', async ({
  context,
  model,
  site,
  page,
}) => {
  site.files['/'] =
    '<input type="number"><button id="all">Delete all</button><p>Words</p><table><tr><th>Kind<td>Tea</table>';
  site.files['/broken'] = (response) => response.destroy();
  await page.goto(site.url());
  const agent = await Agent.open(context, model);
  const tabId = await agent.tabOf(page);
  await agent.begin(['page_click', { tabId, selector: '#all' }]);
  await expect(agent.panel.getByRole('group', { name: 'page_click' })).toContainText('button "Delete all"');
  await page.locator('#all').evaluate((element) => (element.textContent = 'Buy all'));
  await button(agent.panel, 'Allow once').click();
  expect(await agent.end()).toEqual([expect.stringContaining('Nothing was done')]);
  expect(
    await agent.play(
      ['page_read', { tabId }],
      ['page_fill', { tabId, selector: 'input', value: 'abc' }],
      ['page_keyboard', { tabId, selector: 'p', key: 'Control+/' }],
      ['browser_navigate', { tabId, url: site.url('/broken') }],
    ),
  ).toEqual(
    ['| Kind | Tea |', 'did not take the value', 'cannot take the focus', 'could not be loaded'].map(
      (words) => expect.stringContaining(words),
    ),
  );
});

test('they do not act on the pages of extensions or of the browser', async ({ context, model, site }) => {
  site.files['/'] = '<title>Open</title>';
  const agent = await Agent.open(context, model);
  await open(context, `chrome-extension://${USERSCRIPTS}/options.html`);
  const [created, listed] = (
    await agent.play(
      ['browser_tabs', { action: 'create', url: site.url() }],
      ['browser_tabs', { action: 'list' }],
    )
  ).map((text) => JSON.parse(text));
  expect([agent.asked, listed.filter(({ closedToTheAgent }) => !closedToTheAgent)]).toEqual([1, [created]]);

  const refusals = await agent.play(
    ...listed.slice(-4, -1).flatMap(({ tabId }) => [
      ['page_read', { tabId }],
      ['page_click', { tabId, selector: 'button' }],
      ['page_screenshot', { tabId }],
      ['browser_tabs', { action: 'close', tabId }],
    ]),
    ...[
      `chrome-extension://${AGENT}/options.html`,
      'chrome://settings',
      'javascript:alert(1)',
      'file:///',
    ].map((url) => ['browser_navigate', { tabId: created.tabId, url }]),
  );
  expect(refusals).toEqual(Array(16).fill(expect.stringContaining('acts only on http and https pages')));
});

test('it asks Chrome for what its features need, and for the rest only when that is switched on', async ({
  context,
  model,
}) => {
  const { permissions, optional_permissions: optional } = JSON.parse(
    readFileSync(join(DIST, 'browser-agent/manifest.json'), 'utf8'),
  );
  expect([permissions.sort(), optional]).toEqual([
    ['identity', 'scripting', 'sidePanel', 'storage', 'unlimitedStorage'],
    ['bookmarks', 'history', 'downloads'],
  ]);
  for (const name of ['browser-agent', 'userscripts'])
    expect(readFileSync(join(DIST, `${name}.zip`)).includes('manifest.json')).toBe(true);

  const agent = await Agent.open(context, model);
  await agent.settings.evaluate(() => {
    chrome.permissions.request = async (asked) => void (window.asked = asked);
  });
  await agent.card('History').getByRole('switch').press('Space');
  await expect.poll(() => agent.settings.evaluate(() => window.asked)).toEqual({ permissions: ['history'] });
  expect(await agent.tools()).toEqual([
    'browser_tabs',
    'browser_navigate',
    'page_read',
    'page_snapshot',
    'page_click',
    'page_fill',
    'page_keyboard',
    'page_wait',
    'page_screenshot',
  ]);
});

test.describe('with Chrome’s permission', () => {
  test.use({ allPermissions: true });

  test('it works with bookmarks, history and downloads', async ({ context, model, site, page }) => {
    Object.assign(site.files, { '/': '<title>Visited</title>', '/file': 'Words' });
    await page.goto(site.url());
    const agent = await Agent.open(context, model);
    for (const name of ['Bookmarks', 'History', 'Downloads'])
      await agent.card(name).getByRole('switch').press('Space');
    await expect(agent.card('Downloads')).toContainText('Connected');
    const results = await agent.play(
      ['browser_bookmarks', { action: 'create', title: 'Kept', url: site.url() }],
      ['browser_downloads', { action: 'start', url: site.url('/file') }],
      ['browser_bookmarks', { action: 'search', query: 'Kept' }],
      ['browser_history', { query: 'Visited' }],
      ['browser_downloads', { action: 'list' }],
    );
    expect([agent.asked, ...results.slice(2).map((text) => JSON.parse(text))]).toMatchObject([
      2,
      [{ title: 'Kept' }],
      [{ url: site.url() }],
      [{ url: site.url('/file') }],
    ]);
  });
});
