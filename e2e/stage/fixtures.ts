import { test as base, expect } from '@playwright/test';
import { Receiver } from '@stagedoor/testing/receiver';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshStore } from '@stagedoor/testing/store';

export { expect };

interface Stage {
  /** Starts a Stagedoor on empty data. It is stopped when the test ends. */
  start: (env?: Record<string, string>, command?: string) => Promise<ServerProcess>;
  receiver: Receiver;
}

export const test = base.extend<Stage>({
  async start({ page }, use) {
    const cleanUps = [];
    await use(async (env = {}, command = BUILT) => {
      const store = await freshStore();
      const server = new ServerProcess({ ...store.env, ...env }, ['start'], command);
      cleanUps.push(() => server.stop().then(() => store.remove()));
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
