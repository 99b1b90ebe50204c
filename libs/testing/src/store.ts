import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

/** An empty place for one Stagedoor's data. */
export interface Store {
  /** The settings that point a server at it. */
  readonly env: Record<string, string>;
  remove(): Promise<void>;
}

/** On the PostgreSQL and Redis that TEST_DATABASE_URL and TEST_REDIS_URL name, and otherwise embedded. */
export function freshStore(): Promise<Store> {
  const { TEST_DATABASE_URL, TEST_REDIS_URL } = process.env;
  return TEST_DATABASE_URL ? freshDatabase(TEST_DATABASE_URL, TEST_REDIS_URL) : folderFromTemplate();
}

/** With the empty database that a first start spends most of its time on. `freshFolder` leaves that to the server. */
async function folderFromTemplate(): Promise<Store> {
  const store = freshFolder();
  const { STAGEDOOR_DATA_DIR: folder = '' } = store.env;
  cpSync(await template(), join(folder, 'database'), { recursive: true });
  writeFileSync(join(folder, 'secret'), randomBytes(32).toString('hex'), { mode: 0o600 });
  return store;
}

/** It is among the installed packages, and so goes when PGlite changes. */
async function template(): Promise<string> {
  const cache = fileURLToPath(new URL('../../../node_modules/.cache/stagedoor', import.meta.url));
  const folder = join(cache, 'empty-database');
  if (existsSync(folder)) return folder;
  mkdirSync(cache, { recursive: true });
  const unfinished = mkdtempSync(`${folder}-`);
  await (await PGlite.create(unfinished)).close();
  // Another process may have been quicker.
  await rename(unfinished, folder).catch(() => rm(unfinished, { recursive: true }));
  return folder;
}

export function freshFolder(): Store {
  const folder = mkdtempSync(join(tmpdir(), 'stagedoor-'));
  return {
    env: { STAGEDOOR_DATA_DIR: folder },
    remove() {
      rmSync(folder, { recursive: true, force: true });
      return Promise.resolve();
    },
  };
}

async function freshDatabase(cluster: string, redis = ''): Promise<Store> {
  const name = `test_${randomBytes(8).toString('hex')}`;
  await sql(cluster, `CREATE DATABASE ${name}`);
  const folder = freshFolder();
  return {
    env: {
      ...folder.env,
      DATABASE_URL: Object.assign(new URL(cluster), { pathname: name }).href,
      REDIS_URL: redis,
      STAGEDOOR_SECRET: randomBytes(32).toString('hex'),
    },
    async remove() {
      await sql(cluster, `DROP DATABASE ${name} WITH (FORCE)`);
      await folder.remove();
    },
  };
}

/** Runs one statement on a connection of its own. */
export async function sql(
  database: string | pg.ClientConfig,
  statement: string,
  values?: unknown[],
): Promise<unknown[]> {
  const client = new pg.Client(database);
  await client.connect();
  try {
    return (await client.query<Record<string, unknown>>(statement, values)).rows;
  } finally {
    await client.end();
  }
}
