import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** PGlite starts PostgreSQL with `-F`, which turns fsync off, and its fdatasync does nothing. */
export const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
];

interface EmscriptenFiles {
  realPath(node: unknown): string;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

/** Emscripten's file system has no fsync. Adding one reaches into PGlite, which is why its version is pinned. */
export function connectFsync(engine: PGlite): void {
  const files = (engine.Module as unknown as { NODEFS: EmscriptenFiles }).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }): number => {
    if (nfd === undefined) syncFolder(files.realPath(node));
    else fs.fsyncSync(nfd);
    return 0;
  };
}

export function syncFolder(path: string): void {
  // Windows cannot open a folder, and journals its entries by itself.
  if (process.platform !== 'win32') sync(path, 'r');
}

export function syncTree(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) syncTree(path);
    else sync(path, 'r+');
  }
  syncFolder(folder);
}

function sync(path: string, flags: string): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
