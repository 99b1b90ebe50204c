import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './run.js';

const NOT_INPUT = /^(node_modules|out|public|\.next|\.wxt|next-env\.d\.ts)$|\.spec\.ts$|\.tsbuildinfo$/;

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  return readdirSync(join(ROOT, path))
    .filter((name) => !NOT_INPUT.test(name))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/**
 * Makes a folder unless it was already made from the same inputs.
 * @param {string} folder relative to the root, as the inputs are
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} make
 * @returns {Promise<void>}
 */
export async function keepFresh(folder, inputs, make) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(join(ROOT, file)));
  const digest = hash.digest('hex');

  const stamp = join(ROOT, folder, '.stamp');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  await make();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}
