import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const QUIET_TOOLS = { NEXT_TELEMETRY_DISABLED: '1', NX_NO_CLOUD: 'true', NX_TUI: 'false' };

/**
 * Runs npm, and ends this process if it fails.
 * @param {string[]} args
 * @param {string} [folder] relative to the root
 * @returns {void}
 */
export function npm(args, folder = '.') {
  const { status, error } = spawnSync('npm', args, {
    cwd: join(ROOT, folder),
    env: { ...process.env, ...QUIET_TOOLS },
    // Standard output stays free for what was asked for, such as the name of a packed file.
    stdio: ['inherit', 2, 2],
    // On Windows, npm is a batch file.
    shell: process.platform === 'win32',
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
