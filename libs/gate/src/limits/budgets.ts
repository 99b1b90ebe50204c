import { Injectable } from '@nestjs/common';
import { Jobs, Journal, type Work } from '@stagedoor/journal';
import { MINUTE, now, rateLimited, Refusal, SECOND } from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import { Keyring } from '../keyring';

/** At most `limit` uses for each holder in any `span` of milliseconds. */
export interface Budget {
  readonly name: string;
  readonly limit: number;
  readonly span: number;
  /** What the holder is told once it is used up. */
  readonly reason: string;
}

export type Charge = readonly [budget: Budget, holder: string];

function nameOf([{ name }, holder]: Charge): string {
  return `${name} ${holder}`;
}

function receiptOf(call: string, charges: Charge[]): string {
  return [call, ...charges.map(nameOf)].join();
}

/** Rate limits that all nodes count together, in the database. */
@Injectable()
export class Budgets {
  /** When the counts that a commit has found used up have room again. Only for a moment, as any node may refund. */
  private readonly exhausted = new LRUCache<string, number>({ max: 50_000, ttl: SECOND });
  private readonly keys = new LRUCache<string, string>({
    max: 5000,
    memoMethod: (name) => this.keyring.sign('budgets', name),
  });
  private readonly receipts = new LRUCache<string, true>({ max: 1000 });

  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    private readonly keyring: Keyring,
    jobs: Jobs,
  ) {
    jobs.sweep('uses-sweep', MINUTE, () =>
      database.query('DELETE FROM uses WHERE until <= $1', [now().getTime()]),
    );
  }

  /** Spends in the work's commit, from every budget or from none. If that finds no room, the work's next run is refused. */
  charge(work: Work, charges: readonly Charge[]): void {
    const at = work.now.getTime();
    const keyed = charges.map((charge) => ({ budget: charge[0], key: this.keyOf(charge) }));
    const [longest] = keyed
      .map(({ budget, key }) => ({ budget, wait: (this.exhausted.get(key) ?? at) - at }))
      .sort((one, other) => other.wait - one.wait);
    if (longest && longest.wait > 0) throw rateLimited(longest.budget.reason, longest.wait);

    for (const { budget, key } of keyed)
      work.draw({
        key,
        at,
        room: Math.min(Number.MAX_SAFE_INTEGER, Math.max(1, Math.floor(budget.limit))),
        // Half a use in a minute is one in two minutes.
        until: Math.min(Number.MAX_SAFE_INTEGER, Math.round(at + budget.span / Math.min(1, budget.limit))),
        onExhausted: (until) => this.exhausted.set(key, until),
      });
  }

  /** Spends at once, before what the budgets protect is done. */
  spend(...charges: Charge[]): Promise<void> {
    return this.journal.transact((work) => {
      this.charge(work, charges);
    });
  }

  /** For a handler, which may run again for the same call and must not pay again. */
  async spendOnce({ call }: Work, ...charges: Charge[]): Promise<void> {
    const receipt = receiptOf(call, charges);
    if (!this.receipts.has(receipt)) await this.spend(...charges);
    this.receipts.set(receipt, true);
  }

  /** Says whether there was room. */
  async trySpending(...charges: Charge[]): Promise<boolean> {
    try {
      await this.spend(...charges);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === 'rate_limited') return false;
      throw error;
    }
  }

  /** Gives back the latest use of each. */
  async refund({ call }: Work, charges: Charge[], db = this.database.manager): Promise<void> {
    const keys = charges.map((charge) => this.keyOf(charge));
    this.receipts.delete(receiptOf(call, charges));
    await db.query(
      `DELETE FROM uses WHERE ctid = ANY(ARRAY(
         SELECT (SELECT ctid FROM uses WHERE key = given ORDER BY number DESC LIMIT 1 FOR UPDATE SKIP LOCKED)
         FROM unnest($1::text[]) AS given))`,
      [keys],
    );
    for (const key of keys) this.exhausted.delete(key);
  }

  /** A holder can be an email or a network address, so it is not stored as it is. */
  private keyOf(charge: Charge): string {
    return this.keys.memo(nameOf(charge));
  }
}
