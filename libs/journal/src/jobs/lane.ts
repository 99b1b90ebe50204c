import { SECOND } from '@stagedoor/kernel';
import {
  createPostgresBackend,
  createRedisBackend,
  Queue,
  Worker,
  type BackendFactory,
  type IQueueBackend,
  type Job,
} from 'bullmq';
import type pg from 'pg';
import { complainer } from '../log';

/** `installation` keeps apart the queues of Stagedoors that share a Redis. */
export type QueueStore =
  { readonly redisUrl: string; readonly installation: string } | { readonly postgres: pg.PoolConfig };

export interface Subject {
  readonly subject: string;
}

/** One BullMQ queue and this process's worker for it, on either backend. */
export class Lane {
  readonly queue: Queue<Subject, void, string, Subject, void, string, IQueueBackend>;
  private worker: Worker<Subject, void, string, IQueueBackend> | undefined;
  readonly complain = complainer('Jobs');
  private readonly backend: BackendFactory;
  private readonly connection: object;

  constructor(
    name: string,
    private readonly concurrency: number,
    store: QueueStore,
  ) {
    const onRedis = 'redisUrl' in store;
    this.backend = (onRedis ? createRedisBackend : createPostgresBackend) as BackendFactory;
    this.connection = onRedis ? { url: store.redisUrl } : { ...store.postgres, max: 4, migrate: true };
    this.queue = new Queue(
      onRedis ? `stagedoor-${store.installation}-${name}` : name,
      {
        // With Redis away an add fails at once, and the sweep makes up for it later.
        connection: { ...this.connection, enableOfflineQueue: false },
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 100 } },
      },
      this.backend,
    );
  }

  /** Fails at the first error. Left alone, the Redis client would go on trying for ever. */
  ready(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.queue.on('error', reject);
      this.queue.waitUntilReady().then(() => {
        this.queue.on('error', this.complain);
        resolve();
      }, reject);
    });
  }

  work(process: (job: Job<Subject>) => Promise<void>, failed: (name: string, error: Error) => void): void {
    this.worker = new Worker(
      this.queue.name,
      process,
      {
        connection: this.connection,
        concurrency: this.concurrency,
        lockDuration: 15 * SECOND,
        stalledInterval: 10 * SECOND,
      },
      this.backend,
    );
    this.worker.on('error', this.complain);
    this.worker.on('failed', (job, error) => {
      this.complain(error);
      if (job) failed(job.name, error);
    });
  }

  /** How many jobs are due and not yet taken. */
  depth(): Promise<number> {
    return this.queue.getWaitingCount();
  }

  async stopWorking(): Promise<void> {
    await this.worker?.close();
  }
}
