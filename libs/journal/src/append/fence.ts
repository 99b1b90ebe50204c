import { Injectable } from '@nestjs/common';
import { now } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Row } from '../streams/event-catalogue';
import type { Draft, Fence } from './draft';

/** Makes sure that what a decision rested on still stands when it is committed. The work is the SQL function `admit`. */
@Injectable()
export class Fences {
  /**
   * Takes shared locks on the streams that were read and exclusive ones on those to be written, gives a verdict for
   * each draft, and inserts the activity rows of those that hold. Every writer takes the locks in the same order, so
   * none deadlock.
   */
  admit(db: EntityManager, drafts: readonly Draft[], activity: readonly Row[][]): Promise<boolean[]> {
    const fences = drafts.map(({ fence }) => fence);
    const streams = [...new Set(fences.flatMap(({ versions }) => [...versions.keys()]))].sort();
    const written = drafts.flatMap(({ changes }) => changes.map(({ stream }) => stream));
    return ask(db, streams, written, fences, activity);
  }

  /** For a decision that writes nothing, and so needs no lock. */
  async holds(db: EntityManager, fence: Fence): Promise<boolean | undefined> {
    return (await ask(db, [], [], [fence], []))[0];
  }
}

async function ask(
  db: EntityManager,
  streams: string[],
  written: string[],
  fences: Fence[],
  activity: readonly Row[][],
): Promise<boolean[]> {
  const at = now().getTime();
  const drafts = {
    // As the time that is left, so that the database's clock need not agree with ours.
    fences: fences.map(({ versions, until }) => ({
      versions: Object.fromEntries(versions),
      milliseconds: until && until.getTime() - at,
    })),
    records: activity.flatMap((rows, index) => rows.map((row) => ({ ...row, fence: index + 1 }))),
  };
  const [row] = await db.query<{ admit: boolean[] }[]>('SELECT admit($1, $2, $3)', [
    streams,
    written,
    JSON.stringify(drafts),
  ]);
  return row?.admit ?? [];
}
