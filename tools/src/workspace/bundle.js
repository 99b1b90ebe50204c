import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { ROOT } from './run.js';

/** @type {import('esbuild').Plugin} */
const workspace = {
  name: 'workspace',
  setup(build) {
    // Our libs are bundled. Every other package is installed beside the bundle.
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || path.startsWith('@stagedoor/') ? undefined : { path, external: true },
    );
    // Nest needs decorator metadata, which esbuild does not emit.
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, { configFile: join(ROOT, '.swcrc') });
      return { contents: code, loader: 'js' };
    });
  },
};

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  plugins: [workspace],
};

/**
 * Runs a TypeScript file in this process, with the root as the working folder.
 * @param {string} entry
 * @returns {Promise<void>}
 */
export async function runScript(entry) {
  const bundle = join(ROOT, `node_modules/.cache/stagedoor/${basename(entry, '.ts')}.mjs`);
  await build({ ...FOR_NODE, entryPoints: [entry], outfile: bundle });
  process.chdir(ROOT);
  await import(pathToFileURL(bundle).href);
}

/**
 * Among the dashboard's public files, so that it is served as they are. OBS 28 has Chromium 103.
 * @type {import('esbuild').BuildOptions}
 */
export const OVERLAY_BUNDLE = {
  absWorkingDir: ROOT,
  entryPoints: ['apps/dashboard/src/overlay-page/main.tsx'],
  outdir: 'apps/dashboard/public/overlay-page',
  bundle: true,
  minify: true,
  target: 'chrome103',
  loader: { '.woff2': 'file' },
};

/** @type {import('esbuild').BuildOptions} */
export const SERVER_BUNDLE = {
  ...FOR_NODE,
  entryPoints: { stagedoor: 'apps/server/src/launch.ts' },
  outdir: 'dist',
  splitting: true,
  banner: { js: '#!/usr/bin/env node' },
};
