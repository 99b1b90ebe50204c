import { furnish, HOSTILE } from '@stagedoor/testing/furnish';
import { OAuthApp } from '@stagedoor/testing/oauth-app';
import { Upstream } from '@stagedoor/testing/upstream';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { personOf, setUp } from '../stage/steps';

const PAGES = ['', '/notices', '/approvals', '/record', '/settings/account', '/settings/ai'].map(
  (path) => `/dashboard${path}`,
);

async function tour(page, server, state, paths, check = undefined) {
  for (const path of paths) {
    await page.goto(server.url + path);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    const name = new URL(page.url()).pathname.split('/').at(-1);
    const tabs = /\/(channel|admin)$/.test(path.split('?')[0])
      ? await page.getByRole('tab').all()
      : [undefined];
    for (const tab of tabs) {
      await tab?.click();
      if (tab) await expect(tab).toHaveAttribute('aria-selected', 'true');
      const view = tab ? `${name}-${(await tab.innerText()).toLowerCase()}` : name;
      await inspect(page, `${state}-${view}`);
      await check?.(view);
    }
  }
}

test('every page of a new server fits and passes axe', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const [{ id }] = await (await personOf(page, server)).list('channel_list');

  await tour(page, server, 'empty', [...PAGES, `/dashboard/channel?id=${id}`, '/dashboard/admin']);
});

test('hostile text stays text on every page that shows it', async ({ page, start }) => {
  const [server, upstream] = [await start(), await Upstream.start()];
  await setUp(page, server);
  // They are ticked off only for someone who has seen them to do.
  const firstSteps = page.getByRole('list', { name: 'First steps' }).getByRole('listitem');
  await page.goto(server.url);
  await expect(firstSteps).toHaveCount(4);
  const owner = await personOf(page, server);
  const { channel, connection, source, automation, overlay } = (await furnish(owner, upstream, HOSTILE)).ids;
  await OAuthApp.register(server.url, { client_name: HOSTILE, redirect_uris: ['nonsense'] }).catch(
    () => undefined,
  );
  await owner.createChannel('A channel with no tools');
  const showing = [];
  await page.goto(server.url);
  await expect(firstSteps).toHaveText(Array(4).fill(/: done/));
  await page.getByRole('button', { name: 'Hide' }).click();

  await tour(
    page,
    server,
    'full',
    [
      ...PAGES.filter((path) => !/approvals|account/.test(path)),
      `/dashboard/settings/ai/connection?id=${connection}`,
      `/dashboard/channel?id=${channel}`,
      ...Object.entries({ source, automation, overlay }).map(
        ([kind, id]) => `/dashboard/channel/${kind}?channel=${channel}&id=${id}`,
      ),
      '/dashboard/admin',
    ],
    async (view) => {
      await expect(page.locator('img[src=x]'), view).toHaveCount(0);
      const part = page.getByRole(view.includes('-') ? 'tabpanel' : 'main').first();
      if ((await part.innerText()).includes(HOSTILE)) showing.push(view);
    },
  );

  expect(showing).toEqual(
    expect.arrayContaining([
      'dashboard',
      'notices',
      'record',
      'ai',
      'channel-chat',
      'channel-apps',
      'source',
      'admin-apps',
      'admin-health',
    ]),
  );
  await upstream.stop();
});
