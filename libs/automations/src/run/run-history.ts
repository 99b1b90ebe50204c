import { Injectable } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { Jobs } from '@stagedoor/journal';
import { DAY, later, MINUTE, now } from '@stagedoor/kernel';
import { DataSource, In, type EntityManager } from 'typeorm';
import type { Node } from '../graph/graph';
import type { Outcome, RunStatus, Step } from './plan';
import { RunRow, StepRow } from './run.tables';

const KEPT = 500;
/** A timer that is ahead of its runs only gets further ahead. A crowd of viewers passes. */
const AT_ONCE = { timed: 100, others: 1000 };

export type NewRun = Pick<RunRow, 'id' | 'automation' | 'channel' | 'cause' | 'triggers'> &
  Partial<Pick<RunRow, 'program' | 'variables' | 'requesters' | 'people' | 'chain' | 'test'>>;

/** The runs and their steps. A run that is over takes no further step. */
@Injectable()
export class RunHistory {
  constructor(
    private readonly database: DataSource,
    { chatDays }: Settings,
    jobs: Jobs,
  ) {
    // A run holds what a viewer wrote, so it is kept no longer than chat is.
    jobs.sweep('runs-forget', 10 * MINUTE, async () => {
      await database.query(`DELETE FROM runs WHERE started_at < $1 AND status <> 'running'`, [
        later(now(), -chatDays * DAY),
      ]);
      await database.query('DELETE FROM cooldowns WHERE until < $1', [now()]);
    });
  }

  /** Resolves with its id. */
  async open(db: EntityManager, run: NewRun, skipBecause?: string): Promise<string> {
    const { automation } = run;
    const at = now();
    const most = run.cause === 'timer' ? AT_ONCE.timed : AT_ONCE.others;
    const crowded = (await db.countBy(RunRow, { automation, status: 'running' })) >= most;
    const reason = skipBecause ?? (crowded ? `${most} earlier runs are still under way.` : undefined);
    const state = reason
      ? ({ status: 'skipped', reason, finishedAt: at } as const)
      : ({ status: 'running' } as const);
    await db.insert(RunRow, {
      variables: {},
      requesters: [],
      people: [],
      chain: [],
      ...run,
      ...state,
      startedAt: at,
      dueAt: at,
    });
    await db.query(
      `DELETE FROM runs WHERE automation = $1 AND status <> 'running'
          AND id <= (SELECT id FROM runs WHERE automation = $1 ORDER BY id DESC OFFSET ${KEPT} LIMIT 1)`,
      [automation],
    );
    return run.id;
  }

  running(id: string): Promise<RunRow | null> {
    return this.database.manager.findOneBy(RunRow, { id, status: 'running' });
  }

  stepsOf(runs: string[]): Promise<StepRow[]> {
    return this.database.manager.find(StepRow, { where: { run: In(runs) }, order: { ordinal: 'ASC' } });
  }

  /** Adds a node's step, and says whether it did: not if the node has one, or the run is over. */
  async claim(
    run: string,
    { id, type }: Node,
    { status, detail, until, answer, gives }: Omit<Step, 'node'>,
    db = this.database.manager,
  ): Promise<boolean> {
    const inserted = await db.query<unknown[]>(
      `INSERT INTO steps (run, node, type, status, detail, until, answer, gives)
       SELECT id, $2, $3, $4, $5, $6, $7, $8 FROM runs WHERE id = $1 AND status = 'running'
       ON CONFLICT DO NOTHING RETURNING run`,
      [run, id, type, status, detail, until, answer, gives && JSON.stringify(gives)],
    );
    return inserted.length > 0;
  }

  async close(run: string, { node, status }: Pick<Step, 'node' | 'status'>, outcome: Outcome): Promise<void> {
    await this.database.manager.update(StepRow, { run, node, status }, { ...outcome, until: null });
  }

  async postpone(id: string, dueAt: Date): Promise<void> {
    await this.database.manager.update(RunRow, { id }, { dueAt });
  }

  async finish(id: string, { status, detail }: Outcome<RunStatus>): Promise<void> {
    const end = { status, reason: detail, finishedAt: now() };
    await this.database.manager.update(RunRow, { id, status: 'running' }, end);
  }

  async stopAll(db: EntityManager, automation: string, reason: string): Promise<void> {
    await db.update(
      RunRow,
      { automation, status: 'running' },
      { status: 'stopped', reason, finishedAt: now() },
    );
  }

  async forget(db: EntityManager, automation: string): Promise<void> {
    await db.delete(RunRow, { automation });
  }
}
