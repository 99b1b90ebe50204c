import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleOf } from './workspace/bundle.js';
import { ROOT } from './workspace/run.js';

const bundle = join(ROOT, 'node_modules/.cache/stagedoor/bench.mjs');
await build(bundleOf('e2e/bench/calls.ts', bundle));
process.chdir(ROOT);
await import(pathToFileURL(bundle).href);
