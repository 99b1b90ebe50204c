import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const QUIET_TOOLS = { NEXT_TELEMETRY_DISABLED: '1', NX_NO_CLOUD: 'true', NX_TUI: 'false' };

/**
 * Runs npm. If it fails, this shows what it said and ends the process.
 * @param {string[]} args
 * @param {string} [folder] relative to the root
 * @returns {void}
 */
export function npm(args, folder = '.') {
  const { status, error, stdout, stderr } = spawnSync('npm', args, {
    cwd: join(ROOT, folder),
    env: { ...process.env, ...QUIET_TOOLS },
    encoding: 'utf8',
    maxBuffer: Infinity,
    // On Windows, npm is a batch file.
    shell: process.platform === 'win32',
  });
  if (error) throw error;
  if (status === 0) return;
  console.error(stdout + stderr);
  process.exit(status ?? 1);
}
