import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { newId } from '@stagedoor/journal';
import { SECOND } from '@stagedoor/kernel';
import { PlatformFault, type FaultKind } from '@stagedoor/platforms';
import { DataSource } from 'typeorm';
import { complain } from '../complain';
import type { Action, HeldLink } from './held-link';
import type { Link } from './link.tables';

const TO_BE_TAKEN_SECONDS = 3;
const TO_BE_DONE = 28 * SECOND;

interface Errand {
  readonly id: string;
  readonly revision: string;
  readonly action: Action;
  readonly input: object;
}

interface Outcome {
  readonly output?: unknown;
  readonly fault?: { kind: FaultKind; message: string; retryAfterSeconds?: number };
}

/** Carries an action to the worker that holds its link. An errand is taken once, and only while someone waits for it. */
@Injectable()
export class Errands {
  private looking = false;

  constructor(private readonly database: DataSource) {}

  async ask({ revision }: Link, action: Action, input: object): Promise<unknown> {
    const id = newId();
    await this.database.query(
      'INSERT INTO platform_errands (id, revision, action, input) VALUES ($1, $2, $3, $4)',
      [id, revision, action, JSON.stringify(input)],
    );
    const { output, fault } = await this.awaitOutcome(id);
    await this.database.query('DELETE FROM platform_errands WHERE id = $1', [id]).catch(complain);
    if (fault) throw new PlatformFault(fault.kind, fault.message, fault.retryAfterSeconds);
    return output;
  }

  /** Takes the errands for these links, and runs them without waiting for them. */
  async runFor(held: ReadonlyMap<string, HeldLink>): Promise<void> {
    if (held.size === 0 || this.looking) return;
    this.looking = true;
    const [errands] = await this.database
      .query<[Errand[], number]>(
        `UPDATE platform_errands SET taken = true
         WHERE NOT taken AND revision = ANY($1) AND asked_at > now() - make_interval(secs => $2) RETURNING *`,
        [[...held.keys()], TO_BE_TAKEN_SECONDS],
      )
      .finally(() => (this.looking = false));
    for (const errand of errands.sort((a, b) => (a.id < b.id ? -1 : 1)))
      this.run(errand, held.get(errand.revision)).catch(complain);
  }

  private async run({ id, action, input }: Errand, link: HeldLink | undefined): Promise<void> {
    const outcome: Outcome = await (link?.act(action, input) ?? Promise.reject(unheld())).then(
      (output) => ({ output }),
      (error: unknown) => {
        if (!(error instanceof PlatformFault)) throw error;
        const { kind, message, retryAfterSeconds } = error;
        return { fault: { kind, message, retryAfterSeconds } };
      },
    );
    await this.database.query('UPDATE platform_errands SET outcome = $2 WHERE id = $1', [
      id,
      JSON.stringify(outcome),
    ]);
  }

  private async awaitOutcome(id: string): Promise<Outcome> {
    const start = performance.now();
    while (performance.now() - start < TO_BE_DONE) {
      await pause(100);
      const [row] = await this.database.query<{ taken: boolean; outcome: Outcome | null }[]>(
        'SELECT taken, outcome FROM platform_errands WHERE id = $1',
        [id],
      );
      if (row?.outcome) return row.outcome;
      if (row?.taken || performance.now() - start < TO_BE_TAKEN_SECONDS * SECOND) continue;
      const [, withdrawn] = await this.database.query<[unknown, number]>(
        'DELETE FROM platform_errands WHERE id = $1 AND NOT taken',
        [id],
      );
      if (withdrawn > 0) return { fault: unheld() };
    }
    return { fault: { kind: 'unknown', message: 'The worker that holds the platform did not answer.' } };
  }
}

function unheld(): PlatformFault {
  return new PlatformFault('unreachable', 'No worker holds the connection to the platform at present.');
}
