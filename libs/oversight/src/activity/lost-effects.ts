import { Injectable } from '@nestjs/common';
import { EffectFinished } from '@stagedoor/gate';
import { Jobs, Journal, type JoinedRow } from '@stagedoor/journal';
import { later, MINUTE, now } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { LONGEST_EFFECT } from './outcome';

/** Records the outcome `unknown` for each intent whose process died, so that it is counted and can be found. */
@Injectable()
export class LostEffects {
  constructor(
    private readonly database: DataSource,
    private readonly journal: Journal,
    jobs: Jobs,
  ) {
    jobs.sweep('effects-lost', MINUTE, () => this.close());
  }

  async close(): Promise<void> {
    const horizon = later(now(), -LONGEST_EFFECT);
    const lost = await this.database.query<JoinedRow[]>(
      `SELECT * FROM activity AS intent
       WHERE type = 'EffectStarted' AND at > (SELECT closed_until FROM oversight_progress) AND at <= $1
         AND NOT EXISTS (SELECT FROM activity WHERE call = intent.call AND type = 'EffectFinished' AND at >= intent.at)`,
      [horizon],
    );
    for (const { actor, person, connection, channel, call, data } of lost) {
      await this.journal.transact((work) => {
        work.attribute({ actor, person, connection, channel });
        work.record(EffectFinished({ tool: String(data.tool), outcome: 'unknown' }));
      }, call);
    }
    await this.database.query('UPDATE oversight_progress SET closed_until = $1', [horizon]);
  }
}
