import { join } from 'node:path';
import { transformFile } from '@swc/core';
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

/**
 * @param {string} entry
 * @param {string} outfile
 * @returns {import('esbuild').BuildOptions}
 */
export function bundleOf(entry, outfile) {
  return {
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    banner: { js: '#!/usr/bin/env node' },
    plugins: [workspace],
  };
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

export const SERVER_BUNDLE = bundleOf('apps/server/src/main.ts', 'dist/stagedoor.js');
