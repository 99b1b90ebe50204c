import type { JoinedRow } from '@stagedoor/journal';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import type { Outcome } from '../activity/outcome';
import { connectionsTo, type Scope } from './scope';

/** A row of `events` or of `activity`. */
export interface EntryRow extends JoinedRow {
  /** Its time in milliseconds and its `seq`, which is also the order of every list. */
  readonly id: string;
  readonly stream: string | null;
  /** For an effect's intent, the outcome that was recorded. */
  readonly finish: Outcome | null;
}

export const EntryId = z.string().regex(/^\d{1,14}-\d{1,15}$/, 'must be the id of an entry');

export function positionOf(id: string): { at: Date; seq: number } {
  const [milliseconds, seq] = id.split('-').map(Number);
  return { at: new Date(milliseconds ?? 0), seq: seq ?? 0 };
}

export function idOf({ at, seq }: { at: Date; seq: number | string }): string {
  return `${at.getTime()}-${seq}`;
}

export interface Filter {
  readonly id?: string;
  readonly person?: string;
  readonly connections?: readonly string[];
  readonly channel?: string;
  readonly tool?: string;
  readonly outcome?: Exclude<Outcome, 'pending'>;
  /** Only calls and effects, by these kinds of actor. */
  readonly actors?: readonly string[];
  readonly from?: Date;
  readonly until?: Date;
  readonly after?: string;
}

const FINISH = `(SELECT later.data ->> 'outcome' FROM activity AS later
  WHERE later.call = entry.call AND later.type = 'EffectFinished' AND later.at >= entry.at LIMIT 1)`;

// Each condition is written out as the partial index that serves it has it.
const LISTED = `type <> 'EffectFinished'`;
const ended = (outcome: string): string => `type = 'EffectFinished' AND data ->> 'outcome' = '${outcome}'`;
const BY_OUTCOME: Record<NonNullable<Filter['outcome']>, string[]> = {
  ok: [`${LISTED} AND (type = 'CallAnswered' OR (type = 'EffectStarted' AND ${FINISH} = 'ok'))`],
  refused: [`type = 'CallRefused'`],
  failed: [`type = 'CallFailed'`, ended('failed')],
  unknown: [ended('unknown')],
};
const CALLS = `type IN ('CallAnswered', 'CallRefused', 'CallFailed', 'EffectStarted', 'EffectFinished')`;

/** These name no channel, yet concern each that their connection has at the time. Its consent concerns any that it ever gets. */
function ofAGrant(channel: string): string {
  return `channel IS NULL
    AND type IN ('ConsentGiven', 'ConnectionRevoked', 'ConnectionExpired', 'ConnectionDistrusted', 'ConnectionPaused', 'ConnectionResumed')
    AND (type = 'ConsentGiven' OR (
      SELECT turn.type FROM events AS turn
      WHERE turn.stream IN (entry.stream, 'channel:' || ${channel}::text) AND turn.seq < entry.seq AND CASE
        WHEN turn.type = 'ConsentGiven' THEN turn.data -> 'channels' @> jsonb_build_array(jsonb_build_object('id', ${channel}::text))
        WHEN turn.type IN ('ChannelAdded', 'ChannelRemoved', 'AppPutOut') THEN turn.data ->> 'channel' = ${channel}::text
        WHEN turn.type IN ('MemberLeft', 'MemberRemoved') THEN turn.data ->> 'member' = entry.person
      END
      ORDER BY turn.seq DESC LIMIT 1
    ) IN ('ConsentGiven', 'ChannelAdded'))`;
}

/** One query over both tables, made of parts that can each walk an index from its newest end. */
export class EntrySearch {
  private readonly values: unknown[] = [];

  constructor(
    private readonly db: EntityManager,
    private readonly scope: Scope,
    private readonly filter: Filter,
  ) {}

  /** Newest first. */
  async first(limit: number): Promise<EntryRow[]> {
    const newest = `ORDER BY at DESC, seq DESC LIMIT ${limit}`;
    const rows = await this.db.query<(EntryRow & { seq: string })[]>(
      `SELECT entry.*, contents.fields, CASE WHEN type = 'EffectStarted' THEN ${FINISH} END AS finish
       FROM (${await this.union(newest)} ${newest}) AS entry LEFT JOIN contents ON contents.id = entry.content_id ${newest}`,
      this.values,
    );
    return rows.map((row) => ({ ...row, id: idOf(row) }));
  }

  async count(): Promise<number> {
    const [row] = await this.db.query<{ count: string }[]>(
      `SELECT count(*) FROM (${await this.union('')}) AS entry`,
      this.values,
    );
    return Number(row?.count);
  }

  private async union(newest: string): Promise<string> {
    const { tool, outcome, actors, connections, channel = this.scope.channel } = this.filter;
    const common = this.conditions();
    const here = channel === undefined ? [] : [`channel = ${this.value(channel)}`];
    const parts = (outcome ? BY_OUTCOME[outcome] : [LISTED]).map((kind): [string, string[]] => [
      'activity',
      [kind, ...here],
    ]);
    if (tool === undefined && !outcome && !actors) {
      parts.push(['events', [`type NOT LIKE 'Notice%'`, ...here]]);
      if (channel !== undefined)
        parts.push([
          'events',
          [
            ofAGrant(this.value(channel)),
            `connection = ANY(${this.value(await connectionsTo(this.db, channel))})`,
          ],
        ]);
    }

    const each = connections && this.value(connections);
    const selects = parts.map(([table, own]) => {
      const where = [...own, ...common, ...(each ? ['connection = wanted'] : [])].join(' AND ');
      const select = `(SELECT ${table === 'events' ? 'stream' : 'NULL AS stream'}, seq, type, schema_version, at, actor, person, connection,
        channel, call, data, content_id, content_digest FROM ${table} AS entry WHERE ${where} ${newest})`;
      return each
        ? `(SELECT found.* FROM unnest(${each}::text[]) AS wanted, LATERAL ${select} AS found)`
        : select;
    });
    return `SELECT * FROM (${selects.join(' UNION ALL ')}) AS parts`;
  }

  private conditions(): string[] {
    const { id, person, tool, actors, from, until, after } = this.filter;
    const given = <Value>(value: Value | undefined, condition: (value: Value) => string): string[] =>
      value === undefined ? [] : [condition(value)];
    const position = (entry: string, order: string): string => {
      const { at, seq } = positionOf(entry);
      return `at <= ${this.value(at)} AND (at, seq) ${order} (${this.value(at)}, ${this.value(seq)})`;
    };
    return [
      ...[this.scope.person, person].flatMap((one) => given(one, () => `person = ${this.value(one)}`)),
      ...given(tool, () => `data ->> 'tool' = ${this.value(tool)}`),
      ...given(actors, () => `${CALLS} AND actor ->> 'kind' = ANY(${this.value(actors)})`),
      ...given(from, () => `at >= ${this.value(from)}`),
      ...given(until, () => `at < ${this.value(until)}`),
      ...given(after, (entry) => position(entry, '<')),
      ...given(id, (entry) => position(entry, '=')),
    ];
  }

  private value(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}
