import { Injectable } from '@nestjs/common';
import type { Work } from '@stagedoor/journal';
import { isWrite, MINUTE, type Operation, type Origin } from '@stagedoor/kernel';
import { Settings } from '../settings';
import { Budgets, type Budget, type Charge } from './budgets';

const EFFECTS_PER_MINUTE = 600;

function perMinute(name: string, limit: number, reason: string): Budget {
  return { name, limit, span: MINUTE, reason };
}

const EFFECTS = perMinute(
  'effects',
  EFFECTS_PER_MINUTE,
  `The channel’s automations have used their ${EFFECTS_PER_MINUTE} effects a minute.`,
);

const BOT_DEEDS = perMinute(
  'bot',
  EFFECTS_PER_MINUTE,
  `The channel’s bot has done that ${EFFECTS_PER_MINUTE} times in a minute, which is its limit.`,
);

type Metered = Pick<Operation, 'kind' | 'name' | 'readOnly'>;

/** Counts admitted calls. An app and the automations that it left spend different budgets. */
@Injectable()
export class CallLimits {
  private readonly calls: Budget;
  private readonly writes: Budget;

  constructor(
    private readonly budgets: Budgets,
    { callsPerMinute: calls, writesPerMinute: writes }: Settings,
  ) {
    const raise = 'The server’s operator can raise';
    this.calls = perMinute(
      'calls',
      calls,
      `The connection has made its ${calls} calls a minute. ${raise} STAGEDOOR_CALLS_PER_MINUTE.`,
    );
    this.writes = perMinute(
      'writes',
      writes,
      `The connection has made its ${writes} writes a minute. ${raise} STAGEDOOR_WRITES_PER_MINUTE.`,
    );
  }

  /** At once, for a call whose handler runs before its commit. */
  async spend(origin: Origin, operation: Metered): Promise<void> {
    const charges = this.chargesFor(origin, operation);
    if (charges.length > 0) await this.budgets.spend(...charges);
  }

  /** In the work's commit, which saves an effect a trip to the database. */
  charge(work: Work, operation: Metered): void {
    this.budgets.charge(work, this.chargesFor(work.origin, operation));
  }

  private chargesFor({ actor, connection, channel }: Origin, operation: Metered): Charge[] {
    if (actor.kind === 'app' && connection)
      return (isWrite(operation) ? [this.calls, this.writes] : [this.calls]).map((budget) => [
        budget,
        connection,
      ]);
    if (actor.kind === 'automation' && operation.kind === 'effect' && channel) return [[EFFECTS, channel]];
    // For each kind of deed, or viewers could use it up on commands and leave none for the filters.
    if (actor.kind === 'bot' && channel) return [[BOT_DEEDS, `${channel} ${operation.name}`]];
    return [];
  }
}
