import { Injectable } from '@nestjs/common';
import type { CallContext } from '@stagedoor/gate';
import { Journal, newId } from '@stagedoor/journal';
import { Refusal } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { Programs } from './programs';
import { RunHistory, type NewRun } from './run-history';
import { RunRow } from './run.tables';
import { Runner } from './runner';

const LONGEST_CHAIN = 5;

type Lineage = Pick<NewRun, 'cause' | 'requesters' | 'people' | 'chain'>;

/** Starts a run that inherits all who are behind its caller, so that nobody borrows a right by starting it. */
@Injectable()
export class Starter {
  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    private readonly programs: Programs,
    private readonly history: RunHistory,
    private readonly runner: Runner,
  ) {}

  /** For an effect's handler. Resolves with the run's id. */
  async start(
    run: Pick<NewRun, 'automation' | 'channel' | 'triggers' | 'program'>,
    context: CallContext,
  ): Promise<string> {
    const lineage = await this.lineageOf(run.automation, context);
    const id = await this.history.open(this.database.manager, {
      ...run,
      ...lineage,
      id: newId(),
      test: context.test,
    });
    this.runner.advanceSoon(id);
    return id;
  }

  private async lineageOf(
    started: string,
    {
      work: {
        origin: { actor },
      },
      person,
      db,
    }: CallContext,
  ): Promise<Lineage> {
    if (actor.kind !== 'automation') return { cause: 'manual', people: [person] };
    const parent = await db.findOneBy(RunRow, { id: actor.run });
    if (!parent) throw new Refusal('conflict', 'The automation was deleted meanwhile.');
    const chain = [...parent.chain, parent.automation];
    if (chain.includes(started))
      throw new Refusal(
        'conflict',
        'That automation led to this run, so they would set each other off without end. The chain was cut here.',
      );
    if (chain.length >= LONGEST_CHAIN)
      throw new Refusal(
        'conflict',
        `At most ${LONGEST_CHAIN} automations can start one another in a row. The chain was cut here.`,
      );
    const { sponsors, people } = await this.journal.transact((work) => this.programs.actAs(work, parent));
    return { cause: 'automation', chain, people, requesters: [...new Set([...sponsors, ...actor.sponsors])] };
  }
}
