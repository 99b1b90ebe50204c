import { CallAnswered, CallFailed, CallRefused, EffectFinished, EffectStarted } from '@stagedoor/gate';
import { later, MINUTE, SECOND, type Paging } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';

export const OUTCOMES = ['ok', 'refused', 'failed', 'unknown', 'pending'] as const;

type Outcome = (typeof OUTCOMES)[number];

/** Longer than any effect may take: an automation's, and an app's call to a source. */
const PATIENCE = { automation: 30 * SECOND, bot: 30 * SECOND, app: 11 * MINUTE };

const OUTCOME_OF_TYPE: Readonly<Record<string, Outcome>> = {
  [CallAnswered.type]: 'ok',
  [CallRefused.type]: 'refused',
  [CallFailed.type]: 'failed',
  [EffectStarted.type]: 'pending',
};

export interface RecordedCall {
  readonly id: string;
  readonly type: string;
  readonly at: Date;
  readonly tool: string;
  readonly code: string | null;
  readonly by: keyof typeof PATIENCE;
  readonly automation: string | null;
  readonly connection: string | null;
  readonly channel: string | null;
  /** The outcome that was recorded for an effect. */
  readonly finish: Outcome | null;
}

interface Filter extends Paging {
  readonly person: string;
  readonly connection?: string;
  readonly channel?: string;
  readonly by?: RecordedCall['by'];
}

/** One page of a person's calls, with the spare row that `toPage` looks for. */
export function findCalls(db: EntityManager, filter: Filter): Promise<RecordedCall[]> {
  const { person, connection, channel, by, after, limit } = filter;
  return db.query(
    `SELECT seq::text AS id, type, at, connection, channel, data ->> 'tool' AS tool, data ->> 'code' AS code,
            actor ->> 'kind' AS by, actor ->> 'automation' AS automation,
            (SELECT later.data ->> 'outcome' FROM activity AS later
              WHERE later.call = activity.call AND later.type = '${EffectFinished.type}' AND later.at >= activity.at
              LIMIT 1) AS finish
       FROM activity
      WHERE person = $1 AND type = ANY($2) AND actor ->> 'kind' <> 'person'
        AND ($3::text IS NULL OR connection = $3) AND ($4::text IS NULL OR channel = $4)
        AND ($5::text IS NULL OR actor ->> 'kind' = $5 OR (actor ->> 'kind', $5) = ('bot', 'automation')) AND ($6::bigint IS NULL OR seq < $6)
      ORDER BY seq DESC LIMIT $7`,
    [person, Object.keys(OUTCOME_OF_TYPE), connection, channel, by, after, limit + 1],
  );
}

/** An intent that never got its outcome becomes unknown. */
export function outcomeOf({ type, finish, at, by }: RecordedCall, now: Date): Outcome {
  const outcome = finish ?? OUTCOME_OF_TYPE[type] ?? 'unknown';
  return outcome === 'pending' && later(at, PATIENCE[by]) <= now ? 'unknown' : outcome;
}
