import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './run.js';
import { keepFresh } from './stamp.js';

// This runs before anything is installed, so it imports packages only once they are.

/**
 * @param {() => void} [how]
 * @returns {Promise<void>}
 */
export function install(how = cleanInstall) {
  return keepFresh('node_modules', ['package-lock.json'], how);
}

/** @returns {void} */
function cleanInstall() {
  console.error('Installing Stagedoor’s packages, which takes a minute or two…');
  npm(['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
}

/** @returns {Promise<void>} */
export function build() {
  return keepFresh('dist', ['apps', 'libs', 'tools', 'package-lock.json', '.swcrc'], async () => {
    console.error('Building Stagedoor…');
    rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
    const esbuild = await import('esbuild');
    const { OVERLAY_BUNDLE, SERVER_BUNDLE } = await import('./bundle.js');
    await Promise.all([esbuild.build(SERVER_BUNDLE), esbuild.build(OVERLAY_BUNDLE)]);
    chmodSync(join(ROOT, 'dist/stagedoor.js'), 0o755);
    npm(['run', '--silent', 'build'], 'apps/dashboard');
    cpSync(join(ROOT, 'apps/dashboard/out'), join(ROOT, 'dist/dashboard'), { recursive: true });

    for (const name of ['browser-agent', 'userscripts']) npm(['run', '--silent', 'build'], `apps/${name}`);
    // Where the AI & MCP page sends those who have no access to the server's files.
    cpSync(join(ROOT, 'dist/browser-agent.zip'), join(ROOT, 'dist/dashboard/browser-agent.zip'));
  });
}
