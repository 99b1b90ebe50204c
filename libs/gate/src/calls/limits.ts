import { Injectable } from '@nestjs/common';
import { isWrite, MINUTE, rateLimited, SlidingWindow, type Operation, type Origin } from '@stagedoor/kernel';
import { Settings } from '../settings';

const EFFECTS_PER_MINUTE = 600;

interface Budget {
  readonly window: SlidingWindow;
  readonly reason: string;
}

function budget(limit: number, reason: string): Budget {
  return { window: new SlidingWindow(limit, MINUTE), reason };
}

/** Counts admitted calls in this process. An app and the automations that it left spend different budgets. */
@Injectable()
export class Limits {
  private readonly calls: Budget;
  private readonly writes: Budget;
  private readonly effects = budget(
    EFFECTS_PER_MINUTE,
    `The channel’s automations have used their ${EFFECTS_PER_MINUTE} effects a minute.`,
  );

  private readonly botEffects = budget(
    EFFECTS_PER_MINUTE,
    `The channel’s bot has done that ${EFFECTS_PER_MINUTE} times in a minute, which is its limit.`,
  );

  constructor({ callsPerMinute: calls, writesPerMinute: writes }: Settings) {
    const raise = 'The server’s operator can raise';
    this.calls = budget(
      calls,
      `The connection has made its ${calls} calls a minute. ${raise} STAGEDOOR_CALLS_PER_MINUTE.`,
    );
    this.writes = budget(
      writes,
      `The connection has made its ${writes} writes a minute. ${raise} STAGEDOOR_WRITES_PER_MINUTE.`,
    );
  }

  /** Spends from every budget that applies, or from none. */
  spend(
    { actor, connection, channel }: Origin,
    operation: Pick<Operation, 'kind' | 'name' | 'readOnly'>,
    at: Date,
  ): void {
    if (actor.kind === 'app' && connection) {
      spendAll(isWrite(operation) ? [this.calls, this.writes] : [this.calls], connection, at);
    } else if (actor.kind === 'automation' && operation.kind === 'effect' && channel) {
      spendAll([this.effects], channel, at);
    } else if (actor.kind === 'bot' && channel) {
      // For each kind of deed, or viewers could use it up on commands and leave none for the filters.
      spendAll([this.botEffects], `${channel} ${operation.name}`, at);
    }
  }
}

function spendAll(budgets: Budget[], key: string, at: Date): void {
  const [tightest] = budgets
    .map(({ window, reason }) => ({ wait: window.wait(key, at), reason }))
    .sort((a, b) => b.wait - a.wait);
  if (tightest && tightest.wait > 0) throw rateLimited(tightest.reason, tightest.wait);
  for (const { window } of budgets) window.use(key, at);
}
