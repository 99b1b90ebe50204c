import { Injectable } from '@nestjs/common';
import { Jobs, newId, type Enqueue, type Work } from '@stagedoor/journal';
import { later, MINUTE, now, SECOND, SlidingWindow } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual, type EntityManager } from 'typeorm';
import { reachableFrom, type Graph } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import { RunHistory, type NewRun } from './run-history';
import { TimerRow } from './run.tables';
import { Runner } from './runner';

const STEPS_PER_MINUTE = 3000;
/** Opening and closing a run is as much work as this many of its nodes. */
const STEPS_TO_START = 2;

/** Starts a run each time that a timer comes due, within a budget that keeps one channel from stalling the rest. */
@Injectable()
export class Timers {
  private readonly fireAt: Enqueue;
  private readonly budget = new SlidingWindow(STEPS_PER_MINUTE, MINUTE);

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
      const everySeconds = typeOf(node).interval?.(node.settings);
      if (everySeconds === undefined) return [];
      const steps = STEPS_TO_START + reachableFrom(graph, [node.id]).size;
      const dueAt = later(work.now, everySeconds * SECOND);
      return [{ id: newId(), automation, channel, node: node.id, everySeconds, steps, dueAt }];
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
      const opening = { id: run, automation, cause: 'timer' as const, triggers: [node], requester: null };
      if (this.budget.wait(channel, now()) > 0) return this.rest(db, timer, opening);

      for (let step = 0; step < steps; step++) this.budget.use(channel, now());
      const dueAt = nextBeat(timer, now());
      await db.update(TimerRow, { id }, { dueAt });
      await this.history.open(db, opening);
      return dueAt;
    });
    if (!next) return;
    this.runner.advanceSoon(run);
    this.fireAt(id, next);
  }

  /** Puts off all of the channel's timers in one statement, as even skipping each in turn would be too much work. */
  private async rest(db: EntityManager, { channel }: TimerRow, run: NewRun): Promise<undefined> {
    await db.query(
      `UPDATE timers SET due_at = $2
       WHERE id IN (SELECT id FROM timers WHERE channel = $1 AND due_at < $2 FOR UPDATE SKIP LOCKED)`,
      [channel, later(now(), MINUTE / 2)],
    );
    const reason = `The channel’s timers have used their ${STEPS_PER_MINUTE} steps a minute, so all of them rest for 30 seconds.`;
    await this.history.open(db, run, reason);
  }
}

/** A timer keeps its rhythm. One that missed beats, as when the server was off, does not make up for them. */
export function nextBeat({ dueAt, everySeconds }: Pick<TimerRow, 'dueAt' | 'everySeconds'>, at: Date): Date {
  const inRhythm = later(dueAt, everySeconds * SECOND);
  return inRhythm > at ? inRhythm : later(at, everySeconds * SECOND);
}
