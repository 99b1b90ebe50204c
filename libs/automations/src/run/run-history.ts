import { Injectable } from '@nestjs/common';
import { now } from '@stagedoor/kernel';
import { DataSource, In, type EntityManager } from 'typeorm';
import type { Node } from '../graph/graph';
import type { Outcome, RunStatus, Step } from './plan';
import { RunRow, StepRow } from './run.tables';

const KEPT = 500;
const AT_ONCE = 100;

export type NewRun = Pick<RunRow, 'id' | 'automation' | 'cause' | 'triggers' | 'requester'> &
  Partial<Pick<RunRow, 'test'>>;

/** The runs and their steps. A run that is over takes no further step. */
@Injectable()
export class RunHistory {
  constructor(private readonly database: DataSource) {}

  async open(db: EntityManager, run: NewRun, skipBecause?: string): Promise<void> {
    const { automation } = run;
    const at = now();
    const crowded = (await db.countBy(RunRow, { automation, status: 'running' })) >= AT_ONCE;
    const reason = skipBecause ?? (crowded ? `${AT_ONCE} earlier runs are still under way.` : undefined);
    const state = reason
      ? ({ status: 'skipped', reason, finishedAt: at } as const)
      : ({ status: 'running' } as const);
    await db.insert(RunRow, { ...run, ...state, startedAt: at, dueAt: at });
    await db.query(
      `DELETE FROM runs WHERE automation = $1 AND status <> 'running'
          AND id <= (SELECT id FROM runs WHERE automation = $1 ORDER BY id DESC OFFSET ${KEPT} LIMIT 1)`,
      [automation],
    );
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
    { status, detail, until }: Omit<Step, 'node'>,
    db = this.database.manager,
  ): Promise<boolean> {
    const inserted = await db.query<unknown[]>(
      `INSERT INTO steps (run, node, type, status, detail, until)
       SELECT id, $2, $3, $4, $5, $6 FROM runs WHERE id = $1 AND status = 'running'
       ON CONFLICT DO NOTHING RETURNING run`,
      [run, id, type, status, detail, until],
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
