import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Program } from './program';

export const ROOT = join(import.meta.dirname, '../..');

/** Copies what a clone would have, and what is not yet committed too. */
export async function copySource(folder: string) {
  const files = await new Program('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  }).succeeds();
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(folder, file));
  return folder;
}
