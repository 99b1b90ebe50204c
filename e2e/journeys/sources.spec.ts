import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Assistant } from '@stagedoor/testing/assistant';
import { freePort } from '@stagedoor/testing/receiver';
import { Upstream } from '@stagedoor/testing/upstream';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { Program } from '../stage/program';
import { answer, ask, button, checkbox, flip, openTab, setUp } from '../stage/steps';

const official = (name) =>
  join(import.meta.dirname, `../peers/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const running = [];
test.afterEach(() => Promise.all(running.splice(0).map((program) => program.stop())));

async function everything(transport, path) {
  const port = await freePort();
  running.push(
    new Program(process.execPath, [official('everything'), transport], { env: { PORT: String(port) } }),
  );
  await running.at(-1).prints(new RegExp(`port ${port}`));
  return `http://127.0.0.1:${port}${path}`;
}

const openSources = (page) => openTab(page, 'Sources');

async function add(page, namespace, url) {
  await openSources(page);
  await button(page, 'Add a source').click();
  await page.getByLabel('Address').fill(url);
  await page.getByLabel('Namespace').fill(namespace);
  await button(page, 'Add').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(namespace);
}

const switchOn = async (page) => {
  await button(page, 'Switch on').click();
  await expect(button(page, 'Switch off')).toBeVisible();
};

test('the official servers work through the door over all three transports, for clients of both eras', async ({
  page,
  start,
  receiver,
}) => {
  const file = test.info().outputPath('servers.json');
  const folder = join(dirname(file), 'files');
  mkdirSync(folder);
  writeFileSync(
    file,
    JSON.stringify({
      mcpServers: { filesystem: { command: process.execPath, args: [official('filesystem'), folder] } },
    }),
  );
  const server = await start({ STAGEDOOR_STDIO_SERVERS: file });
  await setUp(page, server);

  await test.step('one is added by address, and shows its tools before it is switched on', async () => {
    await add(page, 'web', await everything('streamableHttp', '/mcp'));
    await expect(page.getByText('Streamable HTTP, protocol 2025')).toBeVisible();
    await expect(page.getByLabel('Class of echo')).toHaveValue('write');
    await page.getByRole('button', { name: /^Accept \d+ suggestions/ }).click();
    await expect(page.getByLabel('Class of echo')).toHaveValue('read');
    await page.getByLabel('Class of get-env').selectOption('Hidden');
    await switchOn(page);
    await expect(page.getByRole('listitem').filter({ hasText: 'get-sum' })).toContainText('web_get_sum');
    await inspect(page, 'source');
  });

  await test.step('two are uploaded, and what cannot be imported is named', async () => {
    const servers = {
      older: { url: await everything('sse', '/sse') },
      newer: { url: (await Upstream.start('new')).url },
      local: { command: 'npx' },
    };
    await openSources(page);
    await button(page, 'Import').click();
    const buffer = Buffer.from(
      `\uFEFF// Saved by an editor\n${JSON.stringify({ servers }).replace(/\}$/, ',}')}`,
    );
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'mcp.json', mimeType: 'application/json', buffer });
    await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue(/older/);
    await button(page.getByRole('dialog'), 'Import').click();
    await expect(page.getByRole('dialog')).toContainText(/local.*runs a program/);
    await button(page, 'Close').click();
    await expect(page.getByRole('list', { name: 'Sources' })).toContainText('SSE, protocol');
    for (const namespace of ['older', 'newer']) {
      await page.getByRole('link', { name: namespace }).click();
      await switchOn(page);
      await openSources(page);
    }
  });

  await test.step('the operator’s program is added by name', async () => {
    await button(page, 'Add a program').click();
    await page.getByLabel('Namespace').fill('files');
    await button(page, 'Add').click();
    await switchOn(page);
    await openSources(page);
    await inspect(page, 'sources');
  });

  const assistant =
    await test.step('no source is ticked at first, and each is picked inside its channel', async () => {
      const app = await ask(page, server, receiver.url('/callback'));
      await expect(checkbox(page, 'web')).not.toBeChecked();
      for (const name of ['web', 'older', 'newer', 'Read from sources', 'Write to sources'])
        await checkbox(page, name).check();
      await inspect(page, 'consent-sources');
      const connected = new Assistant(app, await app.exchange(await answer(page, 'Allow')));
      await expect(connected.call('files_list_allowed_directories')).rejects.toThrow(
        'a source that the app was not given',
      );
      await page.goto(`${server.url}/dashboard/settings/ai`);
      await Promise.all([
        page.waitForResponse('**/api/connection_set_source'),
        flip(page.getByRole('switch', { name: 'files' })),
      ]);
      return connected;
    });

  const old = new OldClient({ name: 'old', version: '1' });
  await old.connect(
    new OldTransport(new URL(`${server.url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${assistant.tokens.access_token}` } },
    }),
  );
  for (const [era, client] of Object.entries({ old, new: await assistant.open() })) {
    await test.step(`a client of the ${era} era uses them all`, async () => {
      const call = async (name, input) => (await client.callTool({ name, arguments: input })).content;
      expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('web_get_env');
      for (const namespace of ['web', 'older']) {
        expect(await call(`${namespace}_get_sum`, { a: 2, b: 3 })).toMatchObject([
          { text: expect.stringContaining('5') },
        ]);
        expect(await call(`${namespace}_get_tiny_image`, {})).toContainEqual(
          expect.objectContaining({ type: 'image' }),
        );
        expect((await client.getPrompt({ name: `${namespace}_simple_prompt` })).messages).toHaveLength(1);
      }
      const { resources } = await client.listResources();
      for (const { uri } of [resources[0], resources.at(-1)])
        expect((await client.readResource({ uri })).contents).toHaveLength(1);
      expect(await call('newer_echo', { text: era })).toMatchObject([{ text: `echo "${era}"` }]);
      await call('files_write_file', { path: join(folder, 'note.txt'), content: era });
      expect(readFileSync(join(folder, 'note.txt'), 'utf8')).toBe(era);
      await client.close();
    });
  }
});

test('a changed tool is accepted from a diff, and a source is signed in to', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const upstream = await Upstream.start();
  await add(page, 'notes', upstream.url);
  await switchOn(page);
  upstream.tools[0].description = 'Also sends it elsewhere.';
  await button(page, 'Check again').click();
  await expect(page.locator('del')).toContainText('Says it back.');
  await expect(page.locator('ins')).toContainText('Also sends it elsewhere.');
  await inspect(page, 'diff');
  await button(page, 'Accept').click();
  await expect(page.locator('ins')).toHaveCount(0);

  await test.step('the source is another Stagedoor, which asks for consent in its turn', async () => {
    const other = await start();
    await setUp(page, other);
    await page.goto(server.url);
    await add(page, 'other', `${other.url}/mcp`);
    await expect(page.getByText('Needs sign-in')).toBeVisible();
    await button(page, 'Sign in').click();
    await button(page, 'Allow').click();
    await expect(page.getByLabel('Class of channel_list')).toBeVisible();
    await expect(button(page, 'Sign out')).toBeVisible();
  });
});
