import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { Logger } from '@nestjs/common';
import { MINUTE, SECOND } from '@stagedoor/kernel';
import pg from 'pg';
import { describeError } from '../log';
import { connectFsync, DURABLE_START, syncFolder, syncTree } from './durability';
import { Switchboard } from './switchboard';

export interface Embedded {
  /** Reaches the database from any `pg` client or pool. */
  readonly connection: pg.PoolConfig;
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

  const switchboard = new Switchboard(engine, patience);
  const connection: pg.PoolConfig = { user: 'postgres', ssl: false, stream: () => switchboard.connect() };

  let tidying = Promise.resolve();
  const timer = setInterval(() => {
    tidying = tidying
      .then(() => tidy(connection))
      .catch((error: unknown) => {
        new Logger('Database').error(describeError(error));
      });
  }, tidyEvery).unref();

  return {
    connection,
    async close() {
      clearInterval(timer);
      await tidying;
      switchboard.close();
      await engine.close();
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
