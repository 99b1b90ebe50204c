import { Injectable } from '@nestjs/common';
import { Jobs, newId, type Enqueue, type Work } from '@stagedoor/journal';
import { later, now, SECOND } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual } from 'typeorm';
import type { Node } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import { RunHistory } from './run-history';
import { TimerRow } from './run.tables';
import { Runner } from './runner';

/** Starts a run each time that a timer comes due. */
@Injectable()
export class Timers {
  private readonly fireAt: Enqueue;

  constructor(
    private readonly database: DataSource,
    private readonly history: RunHistory,
    private readonly runner: Runner,
    jobs: Jobs,
  ) {
    this.fireAt = jobs.define('timer-fire', 'upkeep', (id) => this.fire(id));
    jobs.sweep('timers-sweep', 5 * SECOND, async () => {
      const where = { dueAt: LessThanOrEqual(now()) };
      const due = await database.manager.find(TimerRow, { where, order: { dueAt: 'ASC' }, take: 1000 });
      for (const { id } of due) this.fireAt(id);
    });
  }

  /** Replaces an automation's timers with those among the nodes. */
  set(work: Work, automation: string, nodes: readonly Node[]): void {
    const timers = nodes.flatMap((node): Readonly<TimerRow>[] => {
      const everySeconds = typeOf(node).interval?.(node.settings);
      if (everySeconds === undefined) return [];
      return [
        {
          id: newId(),
          automation,
          node: node.id,
          everySeconds,
          dueAt: later(work.now, everySeconds * SECOND),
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
      const dueAt = nextBeat(timer, now());
      await db.update(TimerRow, { id }, { dueAt });
      const { automation, node } = timer;
      await this.history.open(db, { id: run, automation, cause: 'timer', triggers: [node], requester: null });
      return dueAt;
    });
    if (!next) return;
    this.runner.advanceSoon(run);
    this.fireAt(id, next);
  }
}

/** A timer keeps its rhythm. One that missed beats, as when the server was off, does not make up for them. */
export function nextBeat({ dueAt, everySeconds }: Pick<TimerRow, 'dueAt' | 'everySeconds'>, at: Date): Date {
  const inRhythm = later(dueAt, everySeconds * SECOND);
  return inRhythm > at ? inRhythm : later(at, everySeconds * SECOND);
}
