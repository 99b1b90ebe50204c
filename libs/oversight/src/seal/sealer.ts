import type { KeyObject } from 'node:crypto';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { complainer, Jobs, Journal, START } from '@stagedoor/journal';
import { now, SECOND } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { OutsideCopy, sealingKeyOf } from './outside-copy';
import { digestOfRows, linkTo, sealAfter, type Claim, type Seal } from './seal';
import { ROWS_A_SEAL, SealStore, TABLES, type SealedRow, type Table } from './seal-store';

const BEAT = 2 * SECOND;

/** One claim for each partition, in the order of their ends, so that a table's newest seal says how far it is sealed. */
function claimsFor(subject: Table, rows: readonly SealedRow[]): Claim[] {
  const days = new Map<string | null, SealedRow[]>();
  for (const row of rows) {
    const day = subject === 'activity' ? row.at.slice(0, 10) : null;
    const ofDay = days.get(day) ?? [];
    ofDay.push(row);
    days.delete(day);
    days.set(day, ofDay);
  }
  return [...days].map(([day, ofDay]) => ({
    subject,
    day,
    tx: ofDay.at(-1)?.tx,
    seq: ofDay.at(-1)?.seq,
    ...digestOfRows(ofDay),
  }));
}

/** Follows both tables and signs what it finds. It takes no lock that a writer wants, and rests on no queue. */
@Injectable()
export class Sealer implements OnApplicationShutdown {
  readonly key: KeyObject;
  readonly copy: OutsideCopy;
  private readonly store: SealStore;
  private turn: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private started = false;
  private isWorker = false;
  private readonly complain = complainer('Seals');

  constructor(
    private readonly journal: Journal,
    database: DataSource,
    { secret, dataFolder }: Settings,
    jobs: Jobs,
  ) {
    this.key = sealingKeyOf(secret);
    this.copy = new OutsideCopy(dataFolder, this.key);
    this.store = new SealStore(database.manager);
    const beat = (): void => {
      void this.catchUp()
        .catch(this.complain)
        .finally(() => this.timer?.refresh());
    };
    jobs.host({
      start: () => {
        this.isWorker = true;
        this.timer = setTimeout(beat, BEAT).unref();
        beat();
      },
      stop: () => {
        clearTimeout(this.timer);
        this.timer = undefined;
        return Promise.resolve();
      },
    });
  }

  catchUp(): Promise<void> {
    return this.inTurn(async () => {
      while (!this.started) this.started = await this.extend(() => Promise.resolve([{ subject: 'started' }]));
      await this.sealRows();
    });
  }

  noteRetention(horizon: Date): Promise<void> {
    const day = horizon.toISOString().slice(0, 10);
    const claims = async (): Promise<Claim[]> =>
      ((await this.store.newest('retention'))?.day ?? '') < day ? [{ subject: 'retention', day }] : [];
    return this.inTurn(async () => {
      for (let noted = false; !noted;) noted = await this.extend(claims);
    });
  }

  /** Seals the last rows and says that it has stopped, so that a row which is added while it is off stands out. */
  async onApplicationShutdown(): Promise<void> {
    await this.journal.settle();
    await this.inTurn(async () => {
      if (!this.started && (await this.store.newest())?.subject !== 'stopped') return;
      await this.sealRows();
      await this.extend(async () => {
        const unsealed = await Promise.all(
          TABLES.map(async (table) =>
            this.store.countAfter(table, (await this.store.newest(table)) ?? START),
          ),
        );
        return [{ subject: unsealed.some(Boolean) ? 'started' : 'stopped' }];
      });
    }).catch(this.complain);
  }

  private async sealRows(): Promise<void> {
    for (let more = true; more;) {
      const found: SealedRow[][] = [];
      const extended = await this.extend(async () => {
        for (const table of TABLES)
          found.push(await this.store.settledAfter(table, (await this.store.newest(table)) ?? START));
        return TABLES.flatMap((table, index) => claimsFor(table, found[index] ?? []));
      });
      more = !extended || found.some(({ length }) => length === ROWS_A_SEAL);
    }
  }

  /** The newest seal is read before the claims are made, so that they hold if nobody else has gone on from it. */
  private async extend(claim: () => Promise<Claim[]>): Promise<boolean> {
    const newest = await this.store.newest();
    const seals: Seal[] = [];
    for (const one of await claim()) seals.push(sealAfter(seals.at(-1) ?? newest, one, now(), this.key));
    if (seals.length > 0 && !(await this.store.append(seals))) return false;
    await this.keepCopy(seals.at(-1) ?? newest).catch(this.complain);
    return true;
  }

  /** A copy that the database no longer has is evidence, and stays. */
  private async keepCopy(newest: Seal | undefined): Promise<void> {
    const kept = await this.copy.read();
    if (!newest || linkTo(kept) === linkTo(newest)) return;
    if (kept && linkTo(await this.store.numbered(kept.number)) !== linkTo(kept))
      throw new Error(
        `The database lacks the seal in ${this.copy.file}, so the end of its record was cut off. Run stagedoor verify.`,
      );
    // A first copy from a node that seals only now and then would vouch for whatever the database had just then.
    if (kept ? newest.number > kept.number : this.isWorker) await this.copy.write(newest);
  }

  private inTurn(act: () => Promise<void>): Promise<void> {
    const done = this.turn.then(act);
    this.turn = done.catch(() => undefined);
    return done;
  }
}
