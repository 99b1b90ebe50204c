import { Injectable } from '@nestjs/common';
import { complainer, Jobs } from '@stagedoor/journal';
import { DAY, HOUR, later, MINUTE, now, oneLine, SlidingWindow } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';

/** How far an app has come when it is turned away, in order. */
export const SIGN_IN_STEPS = [
  'address',
  'registration',
  'identification',
  'authorization',
  'consent',
  'code',
  'refresh',
] as const;

export type SignInStep = (typeof SIGN_IN_STEPS)[number];

interface Mishap {
  readonly subject: string;
  readonly step: string;
  readonly reason: string;
  readonly count: number;
  readonly at: Date;
}

type Kind = 'job' | 'sign-in';

const KEPT = 100;
const KEPT_FOR = 7 * DAY;

/** What went wrong lately where no person was there to be told, for the admin. */
@Injectable()
export class Mishaps {
  /** Anyone can fail to sign in, and must not make much work by it. */
  private readonly written = new SlidingWindow(60, MINUTE);
  private readonly complain = complainer('Mishaps');

  constructor(
    private readonly database: DataSource,
    jobs: Jobs,
  ) {
    jobs.onFailure((name, error) => void this.noteJob(name, error));
    jobs.sweep('mishaps-sweep', HOUR, () =>
      database.query(
        `DELETE FROM mishaps WHERE at < $1
           OR at < (SELECT at FROM mishaps AS alike WHERE alike.kind = mishaps.kind ORDER BY at DESC OFFSET $2 LIMIT 1)`,
        [later(now(), -KEPT_FOR), KEPT],
      ),
    );
  }

  noteJob(name: string, { message }: Error): Promise<void> {
    return this.note('job', name, '', message);
  }

  /** `app` is whatever the request calls itself. */
  noteSignIn(app: unknown, step: SignInStep, reason: string): Promise<void> {
    return this.note('sign-in', oneLine(typeof app === 'string' ? app : '', 'no name'), step, reason);
  }

  latest(kind: Kind): Promise<Mishap[]> {
    return this.database.query('SELECT * FROM mishaps WHERE kind = $1 ORDER BY at DESC LIMIT $2', [
      kind,
      KEPT,
    ]);
  }

  private async note(kind: Kind, subject: string, step: string, reason: string): Promise<void> {
    const at = now();
    if (this.written.wait(kind, at) > 0) return;
    this.written.use(kind, at);
    await this.database
      .query(
        `INSERT INTO mishaps VALUES ($1, $2, $3, $4, 1, $5)
         ON CONFLICT (kind, subject, step) DO UPDATE SET reason = $4, count = mishaps.count + 1, at = $5`,
        [kind, subject, step, oneLine(reason, 'No reason was given.', 300), at],
      )
      .catch(this.complain);
  }
}
