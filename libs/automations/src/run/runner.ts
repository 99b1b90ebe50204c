import { Injectable } from '@nestjs/common';
import { Jobs, type Enqueue } from '@stagedoor/journal';
import { now, SECOND } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { Performer } from './performer';
import { plan } from './plan';
import { Programs } from './programs';
import { RunHistory } from './run-history';
import { RunRow } from './run.tables';
import { Turns } from './turns';

/** Carries runs on. All that it knows of one is in the tables, so any worker can take over at any point. */
@Injectable()
export class Runner {
  readonly advanceSoon: Enqueue;
  /** A run holds a slot while it waits for a webhook's answer, so no channel may have them all. */
  private readonly turns = new Turns(8, (id) => {
    this.advanceSoon(id);
  });

  constructor(
    private readonly programs: Programs,
    private readonly history: RunHistory,
    private readonly performer: Performer,
    database: DataSource,
    jobs: Jobs,
  ) {
    this.advanceSoon = jobs.define('run-advance', 'outside', async (id) => {
      const run = await history.running(id);
      if (run) await this.turns.take(run.channel, id, () => this.advance(id));
    });
    jobs.sweep('runs-sweep', 5 * SECOND, async () => {
      const where = { status: 'running', dueAt: LessThanOrEqual(now()) } as const;
      const due = await database.manager.find(RunRow, { where, order: { dueAt: 'ASC' }, take: 1000 });
      for (const { id } of due) this.advanceSoon(id);
    });
  }

  private async advance(id: string): Promise<void> {
    for (let run = await this.history.running(id); run; run = await this.history.running(id)) {
      const [program, steps] = [await this.programs.of(run), await this.history.stepsOf([id])];
      const move = plan(program, run.triggers, steps, now());
      switch (move.kind) {
        case 'perform':
          await this.performer.perform(run, program, move.node, steps);
          break;
        case 'skip':
          await this.history.claim(id, move.node, { ...move.outcome, until: null });
          break;
        case 'close':
          await this.history.close(id, move.step, move.outcome);
          break;
        case 'wait':
          await this.history.postpone(id, move.until);
          this.advanceSoon(id, move.until);
          return;
        case 'finish':
          return this.history.finish(id, move.outcome);
      }
    }
  }
}
