import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { V8_FLAGS } from '@stagedoor/testing/v8-flags';

/** The system's browser if it is there, and otherwise the one that `npx playwright install` brings. */
function launching(program: string) {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  // A page lives for seconds, which is too short to repay optimising its scripts or collecting on more threads.
  const v8 = '--js-flags=--no-turbofan --no-maglev --single-threaded-gc';
  return { launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic', v8] } };
}

// The workers inherit them.
process.execArgv.push(...V8_FLAGS);

export default defineConfig({
  // Those with long tests come first, so that no worker is left alone with one at the end.
  projects: ['operations', 'journeys', 'browser', 'image', 'conformance', 'contracts'].map((name) => ({
    name,
    testDir: name,
    // Extensions need the whole browser.
    use: launching(name === 'browser' ? 'chromium' : 'chromium-headless-shell'),
  })),
  forbidOnly: true,
  // One more than CI has cores, as a journey waits for much of its time.
  workers: 3,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
