import { sealLagOf } from '@stagedoor/oversight';
import { Redis } from 'ioredis';
import type { Environment } from '../settings/environment';
import { withExistingStorage } from '../storage/storage';
import { ask } from './ask';
import { Ailment, ails, PATIENCE } from './check';

const MOST_LAG_SECONDS = 30;

async function checkQueueIn(database: string): Promise<string> {
  if (!(await ask(database, `SELECT WHERE has_database_privilege(current_database(), 'CREATE')`)))
    throw new Ailment(
      'It cannot have its schema in the database.',
      'Give the role in DATABASE_URL the CREATE privilege there, or set REDIS_URL.',
    );
  return 'In PostgreSQL, where it may make its schema.';
}

async function memoryOf(url: string): Promise<string> {
  const redis = new Redis(url, { retryStrategy: null, connectTimeout: PATIENCE, commandTimeout: PATIENCE });
  return new Promise<string>((resolve, reject) => {
    redis.on('error', reject).info('memory').then(resolve, reject);
  }).finally(() => {
    redis.disconnect();
  });
}

async function checkRedis(url: string): Promise<string> {
  const memory = await memoryOf(url).catch(
    ails(
      'Redis cannot be used',
      'Start it and check REDIS_URL, or unset that to keep the queue in the database.',
    ),
  );
  if (/^maxmemory_policy:(?!noeviction)/m.test(memory))
    throw new Ailment(
      'Redis may throw jobs away when it is full.',
      'Set its maxmemory-policy to noeviction.',
    );
  return 'On Redis.';
}

/** A worker seals new rows within seconds. A database that does not open is another check's finding. */
async function requireWorker(environment: Environment): Promise<void> {
  const lags = await withExistingStorage(environment, ({ database }) => sealLagOf(database.manager)).then(
    Object.values<number>,
    () => [],
  );
  const lag = Math.round(Math.max(0, ...lags));
  if (lag > MOST_LAG_SECONDS)
    throw new Ailment(
      `A row has waited ${lag} seconds to be sealed, so no worker runs, or an open transaction holds it back.`,
      'Start a node with --role worker and these same settings, or end that transaction.',
    );
}

export async function checkQueue(environment: Environment): Promise<string> {
  const { REDIS_URL: redis, DATABASE_URL: database } = environment;
  if (database === undefined)
    return redis === undefined ? 'Part of the embedded database.' : checkRedis(redis);
  const finding = await (redis === undefined ? checkQueueIn(database) : checkRedis(redis));
  await requireWorker(environment);
  return finding;
}
