import { Injectable } from '@nestjs/common';
import { GroupCommit, Jobs, type Work } from '@stagedoor/journal';
import { MINUTE, now, rateLimited, type Refusal } from '@stagedoor/kernel';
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

/** A charge as the SQL function `spend` takes it. */
interface Draw {
  readonly key: string;
  readonly room: number;
  readonly at: number;
  readonly until: number;
}

/** A large limit is drawn a thousandth at a time, so that no count has more than 2,000 rows. */
function blockOf({ limit }: Budget): number {
  return Math.max(1, Math.floor(limit / 1000));
}

function nameOf([{ name }, holder]: Charge): string {
  return `${name} ${holder}`;
}

function receiptOf(call: string, charges: Charge[]): string {
  return [call, ...charges.map(nameOf)].join();
}

/** Rate limits that all nodes count together, in the database. */
@Injectable()
export class Budgets {
  private readonly draws = new GroupCommit((claims: Draw[][]) => this.draw(claims));
  /** What this node has left of the blocks that it drew. */
  private readonly credits = new LRUCache<string, { left: number; until: number }>({ max: 50_000 });
  private readonly receipts = new LRUCache<string, true>({ max: 1000 });

  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    jobs: Jobs,
  ) {
    jobs.sweep('uses-sweep', MINUTE, () =>
      database.query('DELETE FROM uses WHERE until <= $1', [now().getTime()]),
    );
  }

  /** Spends from every budget, or from none and refuses. */
  async spend(...charges: Charge[]): Promise<void> {
    const refusal = await this.trySpending(...charges);
    if (refusal) throw refusal;
  }

  /** For a handler, which may run again for the same call and must not pay again. */
  async spendOnce({ call }: Work, ...charges: Charge[]): Promise<void> {
    const receipt = receiptOf(call, charges);
    if (!this.receipts.has(receipt)) await this.spend(...charges);
    this.receipts.set(receipt, true);
  }

  async trySpending(...charges: Charge[]): Promise<Refusal | undefined> {
    const at = now().getTime();
    const onCredit = charges.filter((charge) => this.creditOf(charge, at) > 0);
    const drawn = charges.filter((charge) => !onCredit.includes(charge));
    for (const charge of onCredit) this.addCredit(charge, at, -1);
    if (drawn.length === 0) return undefined;

    const waits = await this.draws.submit(drawn.map((charge) => this.drawOf(charge, at)));
    const wait = Math.max(...waits);
    if (wait > 0) {
      for (const charge of onCredit) this.addCredit(charge, at, 1);
      return rateLimited(drawn[waits.indexOf(wait)]?.[0].reason ?? '', wait);
    }
    for (const charge of drawn)
      if (blockOf(charge[0]) > 1) this.addCredit(charge, at, blockOf(charge[0]) - 1);
    return undefined;
  }

  /** Gives back the latest use of each. */
  async refund({ call }: Work, charges: Charge[], db = this.database.manager): Promise<void> {
    this.receipts.delete(receiptOf(call, charges));
    await db.query(
      `DELETE FROM uses WHERE ctid = ANY(ARRAY(
         SELECT (SELECT ctid FROM uses WHERE key = given ORDER BY until DESC LIMIT 1 FOR UPDATE SKIP LOCKED)
         FROM unnest($1::text[]) AS given))`,
      [charges.map((charge) => this.keyOf(charge))],
    );
  }

  private creditOf(charge: Charge, at: number): number {
    const credit = this.credits.get(nameOf(charge));
    return credit && credit.until > at ? credit.left : 0;
  }

  private addCredit(charge: Charge, at: number, uses: number): void {
    const credit = this.credits.get(nameOf(charge));
    if (credit && credit.until > at) credit.left += uses;
    else this.credits.set(nameOf(charge), { left: uses, until: at + charge[0].span });
  }

  /** Half a use in a minute is one in two minutes. */
  private drawOf(charge: Charge, at: number): Draw {
    const [budget] = charge;
    const room = Math.max(1, Math.floor(budget.limit / blockOf(budget)));
    const until = Math.min(Number.MAX_SAFE_INTEGER, Math.round(at + budget.span / Math.min(1, budget.limit)));
    return { key: this.keyOf(charge), room, at, until };
  }

  /** A holder can be an email or a network address, so it is not stored as it is. */
  private keyOf(charge: Charge): string {
    return this.keyring.sign('budgets', nameOf(charge));
  }

  private async draw(claims: Draw[][]): Promise<number[][]> {
    // Every node takes the locks in the same order, so none deadlock.
    const keys = [...new Set(claims.flat().map(({ key }) => key))].sort();
    const rows = await this.database.query<{ spend: number[] }[]>('SELECT spend($1, $2)', [
      keys,
      JSON.stringify(claims),
    ]);
    return rows.map(({ spend }) => spend);
  }
}
