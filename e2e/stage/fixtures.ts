import { test as base, expect } from '@playwright/test';
import { Receiver } from '@stagedoor/testing/receiver';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { freshStore } from '@stagedoor/testing/store';
import { dump, withDatabase } from '@stagedoor/testing/tables';

export { expect };

interface Stage {
  /** Starts a Stagedoor on empty data. When the test ends, it is stopped and its views are rebuilt and compared. */
  start: (env?: Record<string, string>, command?: string) => Promise<ServerProcess>;
  receiver: Receiver;
}

/** One view is spoilt first, so that a rebuild that did nothing would fail. */
async function expectViewsToBeDerived(env, command) {
  const live = await withDatabase(env, async (query) => {
    const tables = await dump(query);
    await query(`INSERT INTO members VALUES ('not', 'derived', false)`);
    return tables;
  });
  expect(await new ServerProcess(env, ['rebuild'], command).ended).toBe(0);
  expect(await withDatabase(env, dump)).toEqual(live);
}

export const test = base.extend<Stage>({
  async start({ page }, use) {
    const cleanUps = [];
    await use(async (env = {}, command?: string) => {
      const store = await freshStore();
      const server = new ServerProcess({ ...store.env, ...env }, ['start'], command);
      cleanUps.push(async () => {
        await server.stop();
        await expectViewsToBeDerived(server.env, command).finally(() => store.remove());
      });
      return server.ready();
    });
    await page.goto('about:blank');
    for (const cleanUp of cleanUps) await cleanUp();
  },

  async receiver({ page }, use) {
    const receiver = await Receiver.start();
    await use(receiver);
    await page.goto('about:blank');
    await receiver.close();
  },

  /** A script error, or anything that the content policy blocks, fails the test. */
  async page({ page }, use) {
    const faults = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
});
