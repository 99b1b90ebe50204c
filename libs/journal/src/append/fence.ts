import { Injectable } from '@nestjs/common';
import { now } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Draft, Fence } from './draft';

/** Makes sure that what a decision rested on still stands when it is committed. */
@Injectable()
export class Fences {
  /**
   * Takes shared locks on the streams that were read and exclusive ones on those to be written. Every writer
   * takes them in the same order, so none deadlock. Advisory locks assign no transaction id.
   */
  async lock(db: EntityManager, drafts: readonly Draft[]): Promise<void> {
    const streams = streamsOf(drafts.map(({ fence }) => fence)).sort();
    if (streams.length === 0) return;
    const written = drafts.flatMap(({ changes }) => changes.map(({ stream }) => stream));
    await db.query(
      `SELECT CASE WHEN stream = ANY($2::text[])
                THEN pg_advisory_xact_lock(hashtextextended(stream, 0))
                ELSE pg_advisory_xact_lock_shared(hashtextextended(stream, 0)) END
         FROM unnest($1::text[]) AS stream`,
      [streams, written],
    );
  }

  /** A verdict for each fence. This must be a later statement than the lock, or its snapshot predates the wait. */
  async check(db: EntityManager, fences: readonly Fence[]): Promise<boolean[]> {
    const current = await versionsOf(db, streamsOf(fences));
    const at = now();
    return fences.map(
      ({ versions, until }) =>
        (!until || at < until) && [...versions].every(([stream, version]) => current.get(stream) === version),
    );
  }
}

function streamsOf(fences: readonly Fence[]): string[] {
  return [...new Set(fences.flatMap(({ versions }) => [...versions.keys()]))];
}

async function versionsOf(db: EntityManager, streams: string[]): Promise<Map<string, number>> {
  if (streams.length === 0) return new Map();
  const rows = await db.query<{ name: string; version: number }[]>(
    `SELECT name, (SELECT coalesce(max(version), 0) FROM events WHERE stream = name) AS version
       FROM unnest($1::text[]) AS name`,
    [streams],
  );
  return new Map(rows.map(({ name, version }) => [name, version]));
}
