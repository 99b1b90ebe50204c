import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { V8_FLAGS } from './libs/testing/src/v8-flags.js';

const swc = JSON.parse(readFileSync(new URL('.swcrc', import.meta.url), 'utf8'));

/**
 * A spec's suffix says what it needs: `.spec` nothing, `.int.spec` a database of either kind, and
 * `.pg.spec` real PostgreSQL, because the embedded database runs one transaction at a time and hides races.
 */
const suite = process.env.TEST_DATABASE_URL
  ? { testMatch: ['**/*.(int|pg).spec.ts'], passWithNoTests: true }
  : { testMatch: ['**/*.spec.ts', '!**/*.pg.spec.ts'] };

// The worker that runs the specs inherits them.
process.execArgv.push(...V8_FLAGS);

export default {
  ...suite,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  testEnvironment: fileURLToPath(new URL('tools/src/jest-environment.js', import.meta.url)),
  testTimeout: 60_000,
  maxWorkers: 1,
  workerIdleMemoryLimit: '1500MB',
};
