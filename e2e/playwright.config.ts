import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { defineConfig } from '@playwright/test';

/** The system's Chromium if there is one, and otherwise the one that `npx playwright install` brings. */
const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

// The tests open embedded databases only for a moment, which optimising their WebAssembly would make no shorter.
setFlagsFromString('--liftoff-only');

export default defineConfig({
  projects: ['journeys', 'browser', 'operations', 'image', 'conformance', 'contracts'].map((name) => ({
    name,
    testDir: name,
  })),
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic'] },
  },
});
