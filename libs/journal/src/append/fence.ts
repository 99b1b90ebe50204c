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
    const streams = streamsOf(fences);
    const written = drafts.flatMap(({ changes }) => changes.map(({ stream }) => stream));
    return ask(db, { streams, locked: streams, written }, fences, activity);
  }

  /** For a decision that writes nothing, and so needs no lock. */
  async holds(db: EntityManager, fence: Fence): Promise<boolean | undefined> {
    return (await ask(db, { streams: streamsOf([fence]), locked: [], written: [] }, [fence], []))[0];
  }
}

function streamsOf(fences: Fence[]): string[] {
  return [...new Set(fences.flatMap(({ versions }) => [...versions.keys()]))].sort();
}

async function ask(
  db: EntityManager,
  { streams, locked, written }: Record<'streams' | 'locked' | 'written', string[]>,
  fences: Fence[],
  activity: readonly Row[][],
): Promise<boolean[]> {
  const at = now().getTime();
  const drafts = {
    streams,
    // As the time that is left, so that the database's clock need not agree with ours.
    fences: fences.map(({ versions, until }) => ({
      versions: Object.fromEntries(versions),
      milliseconds: until && until.getTime() - at,
    })),
    records: activity.flatMap((rows, index) => rows.map((row) => ({ fence: index + 1, ...row }))),
  };
  const [row] = await db.query<{ admit: boolean[] }[]>('SELECT admit($1, $2, $3)', [
    locked,
    written,
    JSON.stringify(drafts),
  ]);
  return row?.admit ?? [];
}
