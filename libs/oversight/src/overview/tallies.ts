import { Injectable } from '@nestjs/common';
import { Jobs, SETTLED } from '@stagedoor/journal';
import { SECOND } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';

const AT_ONCE = 20_000;

/** Rows that are alike are counted first, and only then spread over the scopes and dimensions. */
const COUNT = `
  WITH batch AS (
    SELECT * FROM activity WHERE (tx, seq) > ($1, $2) AND ${SETTLED}
    ORDER BY tx, seq LIMIT ${AT_ONCE}
  ), alike AS (
    SELECT person, connection, channel, type, date_trunc('hour', at, 'UTC') AS hour, count(*) AS count,
           CASE WHEN data ->> 'code' = 'unknown_tool' THEN '(unknown)' ELSE data ->> 'tool' END AS tool,
           coalesce(data -> 'rights', '[]') || CASE actor ->> 'kind' WHEN 'automation' THEN '["automations:execute"]'::jsonb ELSE '[]' END AS rights
    FROM batch
    WHERE actor ->> 'kind' <> 'person' AND (type LIKE 'Call%' OR type = 'EffectStarted' OR (type = 'EffectFinished' AND data ->> 'outcome' <> 'ok'))
    GROUP BY 1, 2, 3, 4, 5, 7, 8
  ), spread AS (
    SELECT scope, dimension, at, key, count
    FROM alike, unnest(ARRAY['instance', 'person ' || person, 'channel ' || channel, 'connection ' || connection]) AS scope,
      LATERAL (VALUES
        ('hour', hour, 'calls', type <> 'EffectFinished'),
        ('hour', hour, 'refusals', type = 'CallRefused'),
        ('hour', hour, 'errors', type IN ('CallFailed', 'EffectFinished')),
        ('connection', date_trunc('day', hour, 'UTC'), connection, type <> 'EffectFinished'),
        ('tool', date_trunc('day', hour, 'UTC'), tool, type <> 'EffectFinished')
      ) AS counted (dimension, at, key, applies)
    WHERE applies AND scope IS NOT NULL AND key IS NOT NULL
    UNION ALL
    SELECT 'connection ' || connection, 'right', 'epoch', key, count FROM alike, jsonb_array_elements_text(rights) AS key
    WHERE connection IS NOT NULL AND type IN ('CallAnswered', 'EffectStarted')
  ), added AS (
    INSERT INTO tallies SELECT scope, dimension, at, key, sum(count) FROM spread GROUP BY 1, 2, 3, 4
    ON CONFLICT (scope, dimension, at, key) DO UPDATE SET count = tallies.count + excluded.count
  ), moved AS (
    UPDATE oversight_progress SET (tx, seq) = (last.tx, last.seq) FROM (SELECT tx, seq FROM batch ORDER BY tx DESC, seq DESC LIMIT 1) AS last
  )
  SELECT count(*)::integer AS count FROM batch`;

/** Follows `activity` and keeps sums of it, so that an overview costs the same however much there is. */
@Injectable()
export class Tallies {
  constructor(
    private readonly database: DataSource,
    jobs: Jobs,
  ) {
    jobs.sweep('tallies-count', 3 * SECOND, () => this.catchUp());
  }

  async catchUp(): Promise<void> {
    for (let counted = AT_ONCE; counted === AT_ONCE;) {
      counted = await this.database.transaction(async (db) => {
        // An advisory lock, as a row lock would give this transaction an id, and so hold back the cursor that it reads by.
        await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:tallies', 0))`);
        const [from] = await db.query<{ tx: string; seq: string }[]>(
          'SELECT tx, seq FROM oversight_progress',
        );
        return (await db.query<{ count: number }[]>(COUNT, [from?.tx, from?.seq]))[0]?.count ?? 0;
      });
    }
  }

  /** The rights that a connection has used are kept for good. */
  async forgetBefore(horizon: Date): Promise<void> {
    await this.database.query(
      `DELETE FROM tallies WHERE dimension <> 'right' AND at < date_trunc('day', $1::timestamptz, 'UTC')`,
      [horizon],
    );
  }
}
