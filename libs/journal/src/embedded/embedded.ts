import { once } from 'node:events';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { MINUTE, SECOND } from '@stagedoor/kernel';
import pg from 'pg';
import { complainer } from '../log';
import { connectFsync, DURABLE_START, syncFolder, syncTree } from './durability';
import { Switchboard } from './switchboard';

export interface Embedded {
  /** Reaches the database from any `pg` client or pool. */
  readonly connection: pg.PoolConfig;
  /** Resolves with the reason if the database stops for good, as when its log cannot grow. Opening it again recovers it. */
  readonly failure: Promise<string>;
  close(): Promise<void>;
}

interface Timing {
  readonly tidyEvery?: number;
  readonly patience?: number;
}

/** Runs PostgreSQL inside this process. The caller must hold the lock on the folder's parent. */
export async function openEmbedded(
  folder: string,
  { tidyEvery = MINUTE, patience = 10 * SECOND }: Timing = {},
): Promise<Embedded> {
  if (!existsSync(folder)) await initialise(folder);
  const engine = await PGlite.create({ dataDir: folder, startParams: DURABLE_START });
  connectFsync(engine);

  const panic = new AbortController();
  const switchboard = new Switchboard(engine, patience, (reason) => {
    panic.abort(reason);
  });
  const connection: pg.PoolConfig = { user: 'postgres', ssl: false, stream: () => switchboard.connect() };

  let tidying = Promise.resolve();
  const timer = setInterval(() => {
    tidying = tidying.then(() => tidy(connection)).catch(complainer('Database'));
  }, tidyEvery).unref();

  return {
    connection,
    failure: once(panic.signal, 'abort').then(() => String(panic.signal.reason)),
    async close() {
      clearInterval(timer);
      await tidying;
      switchboard.close();
      if (!panic.signal.aborted) await engine.close();
    },
  };
}

/** A process that is killed half-way leaves a folder that never opens, so the name is given last. */
async function initialise(folder: string): Promise<void> {
  const unfinished = `${folder}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create({ dataDir: unfinished })).close();
  syncTree(unfinished);
  renameSync(unfinished, folder);
  syncFolder(dirname(folder));
}

/** PGlite has no background workers, so nothing else frees dead rows or old log segments. */
async function tidy(connection: pg.PoolConfig): Promise<void> {
  const client = new pg.Client(connection);
  await client.connect();
  try {
    await client.query('VACUUM (ANALYZE)');
    await client.query('CHECKPOINT');
  } finally {
    await client.end();
  }
}
