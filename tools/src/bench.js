import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bundleOf } from './workspace/bundle.js';
import { ROOT } from './workspace/run.js';

const asked = process.argv.slice(2);
process.chdir(ROOT);
for (const name of asked.length > 0 ? asked : ['calls', 'chat', 'cascade', 'record']) {
  const bundle = join(ROOT, `node_modules/.cache/stagedoor/bench-${name}.mjs`);
  await build(bundleOf(`e2e/bench/${name}.ts`, bundle));
  await import(pathToFileURL(bundle).href);
}
