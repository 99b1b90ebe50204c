import { Injectable } from '@nestjs/common';
import { Jobs, newId, type Enqueue, type Work } from '@stagedoor/journal';
import { later, MINUTE, now, SECOND } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual, type EntityManager } from 'typeorm';
import type { Graph } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import { RunHistory, type NewRun } from '../run/run-history';
import { Runner } from '../run/runner';
import { firstBeat, isMissed, LATEST_MINUTES, nextBeat } from './schedule';
import { StepBudget, stepsFrom } from './step-budget';
import { TimerRow } from './trigger.tables';

const MISSED = `Its time had passed by more than ${LATEST_MINUTES} minutes, as when Stagedoor was off.`;

/** Starts a run each time that a timer or a schedule comes due. */
@Injectable()
export class Timers {
  private readonly fireAt: Enqueue;
  private readonly budget = new StepBudget(3000);

  constructor(
    private readonly database: DataSource,
    private readonly history: RunHistory,
    private readonly runner: Runner,
    jobs: Jobs,
  ) {
    this.fireAt = jobs.define('timer-fire', 'timers', (id) => this.fire(id));
    jobs.sweep('timers-sweep', 5 * SECOND, async () => {
      const where = { dueAt: LessThanOrEqual(now()) };
      const due = await database.manager.find(TimerRow, { where, order: { dueAt: 'ASC' }, take: 1000 });
      for (const { id } of due) this.fireAt(id);
    });
  }

  /** Replaces an automation's timers with those in the graph. */
  set(work: Work, automation: string, channel: string, graph: Graph): void {
    const timers = graph.nodes.flatMap((node): Readonly<TimerRow>[] => {
      const schedule = typeOf(node).trigger?.schedule?.(node.settings);
      if (!schedule) return [];
      return [
        {
          id: newId(),
          automation,
          channel,
          node: node.id,
          schedule,
          steps: stepsFrom(graph, node.id),
          dueAt: firstBeat(schedule, work.now),
        },
      ];
    });
    work.write(async (db) => {
      await db.delete(TimerRow, { automation });
      await db.insert(TimerRow, timers);
    });
    work.afterCommit(() => {
      for (const { id, dueAt } of timers) this.fireAt(id, dueAt);
    });
  }

  private async fire(id: string): Promise<void> {
    const run = newId();
    const next = await this.database.transaction(async (db) => {
      const where = { id, dueAt: LessThanOrEqual(now()) };
      const timer = await db.findOne(TimerRow, { where, lock: { mode: 'pessimistic_write' } });
      if (!timer) return undefined;
      const { automation, channel, node, steps } = timer;
      const opening = { id: run, automation, channel, cause: 'timer' as const, triggers: [node] };
      if (!this.budget.spend(channel, steps, now())) return this.rest(db, opening);

      const dueAt = nextBeat(timer, now());
      await db.update(TimerRow, { id }, { dueAt });
      await this.history.open(db, opening, isMissed(timer, now()) ? MISSED : undefined);
      return dueAt;
    });
    if (!next) return;
    this.runner.advanceSoon(run);
    this.fireAt(id, next);
  }

  /** Puts off all of the channel's timers in one statement, as even skipping each in turn would be too much work. */
  private async rest(db: EntityManager, run: NewRun): Promise<undefined> {
    await db.query(
      `UPDATE timers SET due_at = $2
       WHERE id IN (SELECT id FROM timers WHERE channel = $1 AND due_at < $2 FOR UPDATE SKIP LOCKED)`,
      [run.channel, later(now(), MINUTE / 2)],
    );
    await this.history.open(
      db,
      run,
      `The channel’s timers have used their ${this.budget.perMinute} steps a minute, so all of them rest for 30 seconds.`,
    );
  }
}
