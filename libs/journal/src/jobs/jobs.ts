import { SECOND } from '@stagedoor/kernel';
import type { Job } from 'bullmq';
import { newId } from '../id';
import { Lane, type QueueStore, type Subject } from './lane';

/** Asks for the job to run, now or at a time. It never waits and never fails: a sweep finds what was lost. */
export type Enqueue = (subject: string, at?: Date) => void;

/** Timers, and work that waits on other servers, have lanes of their own, so that neither holds up a cascade. */
type LaneName = 'upkeep' | 'timers' | 'outside';

/** Work that goes on for as long as the process is a worker, such as holding a socket open. */
export interface Resident {
  start(): void;
  stop(): Promise<void>;
}

const SCHEDULE_CHECK = 5 * SECOND;

/** The tables say what is owed, and BullMQ does it. A job carries only an id, and must be idempotent. */
export class Jobs {
  private readonly lanes: Record<LaneName, Lane>;
  private readonly handlers = new Map<string, (subject: string) => Promise<void>>();
  private readonly intervals = new Map<string, number>();
  /** Part of each job id, or a job that a killed process left active would block its successor's. */
  private readonly boot = newId();
  private readonly residents: Resident[] = [];
  private scheduleCheck: NodeJS.Timeout | undefined;
  private failed: (name: string, error: Error) => void = () => undefined;

  constructor(store: QueueStore) {
    this.lanes = {
      upkeep: new Lane('upkeep', 8, store),
      timers: new Lane('timers', 4, store),
      outside: new Lane('outside', 64, store),
    };
  }

  define(name: string, lane: LaneName, handle: (subject: string) => Promise<void>): Enqueue {
    this.handlers.set(name, handle);
    const { queue, complain } = this.lanes[lane];
    return (subject, at) => {
      const jobId = [name, subject, at?.getTime() ?? 'now', this.boot].join('_');
      const delay = at ? Math.max(0, at.getTime() - Date.now()) : 0;
      queue.add(name, { subject }, { jobId, delay }).catch(complain);
    };
  }

  /** Runs on one worker at each interval. */
  sweep(name: string, every: number, handle: () => Promise<void>): void {
    this.handlers.set(name, handle);
    this.intervals.set(name, every);
  }

  host(resident: Resident): void {
    this.residents.push(resident);
  }

  onFailure(listener: Jobs['failed']): void {
    this.failed = listener;
  }

  /** By lane. */
  async depths(): Promise<Record<string, number>> {
    const depths = Object.entries(this.lanes).map(
      async ([name, lane]) => [name, await lane.depth()] as const,
    );
    return Object.fromEntries(await Promise.all(depths));
  }

  async ready(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map((lane) => lane.ready()));
  }

  async startWorking(): Promise<void> {
    for (const lane of Object.values(this.lanes)) lane.work((job) => this.process(job), this.failed);
    for (const resident of this.residents) resident.start();
    await this.keepSchedules();
    this.scheduleCheck = setInterval(() => {
      this.keepSchedules().catch(this.lanes.upkeep.complain);
    }, SCHEDULE_CHECK);
  }

  /** Lets running jobs finish. */
  async stopWorking(): Promise<void> {
    clearInterval(this.scheduleCheck);
    await Promise.all(Object.values(this.lanes).map((lane) => lane.stopWorking()));
    await Promise.all(this.residents.map((resident) => resident.stop()));
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map(({ queue }) => queue.close()));
  }

  private async process({ name, data }: Job<Subject>): Promise<void> {
    const handle = this.handlers.get(name);
    if (!handle) throw new Error(`The job ${name} has no handler.`);
    await handle(data.subject);
  }

  /** Schedulers live in the queue, so they go when it is wiped, and one stops if its worker dies mid-step. */
  private async keepSchedules(): Promise<void> {
    const { queue } = this.lanes.upkeep;
    const schedulers = await queue.getJobSchedulers();
    for (const [name, every] of this.intervals) {
      const scheduler = schedulers.find(({ key }) => key === name);
      const onTime = scheduler?.every === every && (scheduler.next ?? 0) > Date.now() - SCHEDULE_CHECK;
      if (onTime) continue;
      await queue.removeJobScheduler(name);
      await queue.upsertJobScheduler(name, { every }, { name });
    }
  }
}
