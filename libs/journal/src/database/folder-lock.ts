import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

// Pinned to a version that ships no types, because 1.6 crashes Node 20.
const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as {
  tryLock: (descriptor: number) => boolean;
};

/**
 * Claims a folder for this process and returns the way to release it, or nothing if it is taken.
 * The operating system holds the lock, so it ends with the process and is never stale.
 */
export function lockFolder(folder: string): (() => void) | undefined {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const descriptor = openSync(join(folder, 'lock'), 'a', 0o600);
  const release = (): void => {
    closeSync(descriptor);
  };
  if (tryLock(descriptor)) return release;
  release();
  return undefined;
}
