import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Receiver } from '@stagedoor/testing/receiver';
import { expect, test as base } from '../fixtures';
import { Peer, writePeer } from './peer';
import { ScriptedModel } from './scripted-model';

export { expect };

export const DIST = join(import.meta.dirname, '../../../dist');
export const AGENT = 'mofclehakhnjlnellhcnfncjiijpbgen';
export const USERSCRIPTS = 'dpegmlgboocccembjldkhpdhjljamejn';

/** Names under `.example` lead to loopback, and no other leads anywhere. */
const HOSTS = 'MAP *.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

/** As Chrome derives it for an extension without a key. */
const idOf = (folder) =>
  createHash('sha256')
    .update(folder)
    .digest('hex')
    .slice(0, 32)
    .replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 16)));

/** No test can press the button of Chrome's prompt, so this copy has at the start what the prompt would give. */
function agentWithAllPermissions(folder) {
  cpSync(join(DIST, 'browser-agent'), folder, { recursive: true });
  const { optional_permissions: optional, ...manifest } = JSON.parse(
    readFileSync(join(folder, 'manifest.json'), 'utf8'),
  );
  writeFileSync(
    join(folder, 'manifest.json'),
    JSON.stringify({ ...manifest, permissions: [...manifest.permissions, ...optional] }),
  );
  return folder;
}

export const test = base.extend({
  flags: [['--enable-features=WebMCP'], { option: true }],
  allPermissions: [false, { option: true }],

  async scratch({}, use) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stagedoor-browser-')));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  /** Starts a Chromium with both built extensions and two peers, always on the same profile. */
  async launch({ playwright, launchOptions, scratch, flags, allPermissions }, use) {
    const agent = allPermissions
      ? agentWithAllPermissions(join(scratch, 'agent'))
      : join(DIST, 'browser-agent');
    const folders = [
      agent,
      join(DIST, 'userscripts'),
      writePeer(join(scratch, 'one')),
      writePeer(join(scratch, 'two')),
    ].join();
    const [contexts, faults] = [[], []];
    await use(async () => {
      const context = await playwright.chromium.launchPersistentContext(join(scratch, 'profile'), {
        ...launchOptions,
        channel: 'chromium',
        ignoreDefaultArgs: ['--disable-extensions'],
        args: [
          ...launchOptions.args,
          ...flags,
          `--host-resolver-rules=${HOSTS}`,
          `--disable-extensions-except=${folders}`,
          `--load-extension=${folders}`,
        ],
      });
      contexts.push(context);
      context.on(
        'weberror',
        (fault) => fault.page()?.url().startsWith('chrome-extension:') && faults.push(fault.error().message),
      );
      await expect.poll(() => context.serviceWorkers().length).toBe(4);
      return context;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  context: async ({ launch }, use) => use(await launch()),
  peer: async ({ context, scratch }, use) => use(await Peer.open(context, idOf(join(scratch, 'one')))),
  otherPeer: async ({ context, scratch }, use) => use(await Peer.open(context, idOf(join(scratch, 'two')))),

  async model({}, use) {
    const model = await ScriptedModel.start();
    await use(model);
    await model.receiver.close();
  },

  /** Serves `files` by path, under any name. A function answers by itself. */
  async site({}, use) {
    const files = {};
    const receiver = await Receiver.start((request, response) => {
      const file = files[request.path.split('?')[0]];
      if (typeof file === 'function') return file(response, request);
      response
        .writeHead(file === undefined ? 404 : 200, {
          'Content-Type': `text/${request.path.endsWith('.js') ? 'javascript' : 'html'}; charset=utf-8`,
        })
        .end(file);
    });
    await use({
      files,
      receiver,
      url: (path = '/', host = 'localhost') => `http://${host}:${receiver.port}${path}`,
    });
    await receiver.close();
  },
});

export async function open(context, address: string) {
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** Under a test, Chrome never stops an idle worker by itself. */
export async function stopWorker(context, id: string) {
  const session = await context.browser().newBrowserCDPSession();
  const worker = async () =>
    (await session.send('Target.getTargets')).targetInfos.find(
      ({ type, url }) => type === 'service_worker' && url.includes(id),
    );
  await session.send('Target.closeTarget', { targetId: (await worker()).targetId });
  await expect.poll(worker).toBeUndefined();
}
