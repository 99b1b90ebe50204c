import { Injectable } from '@nestjs/common';
import { now } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Row } from '../streams/event-catalogue';
import type { Draft } from './draft';

type Names = Record<'streams' | 'locked' | 'written', string[]>;

interface Answer {
  readonly verdicts: boolean[];
  /** When each key that had no room will have some. */
  readonly exhausted: Partial<Record<string, number>> | null;
}

/** Makes sure that what a decision rested on still stands when it is committed. The work is the SQL function `admit`. */
@Injectable()
export class Fences {
  /**
   * Takes shared locks on the streams that were read, and exclusive ones on those to be written and on the keys that are
   * drawn on. Gives a verdict for each draft, and counts the draws and inserts the activity rows of those that hold. Every
   * writer takes the locks in the same order, so none deadlock.
   */
  async admit(db: EntityManager, drafts: readonly Draft[], activity: readonly Row[][]): Promise<boolean[]> {
    const { verdicts, exhausted } = await ask(db, namesIn(drafts), drafts, activity);
    if (!exhausted) return verdicts;
    for (const draw of drafts.flatMap(({ draws }) => draws)) {
      const until = exhausted[draw.key];
      if (until !== undefined) draw.onExhausted(until);
    }
    return verdicts;
  }

  /** For a decision that writes nothing, and so needs no lock. */
  async holds(db: EntityManager, draft: Draft): Promise<boolean | undefined> {
    return (await ask(db, { ...namesIn([draft]), locked: [] }, [draft], [])).verdicts[0];
  }
}

function namesIn(drafts: readonly Draft[]): Names {
  const [streams, written] = [new Set<string>(), new Set<string>()];
  for (const { fence, changes, draws } of drafts) {
    for (const stream of fence.versions.keys()) streams.add(stream);
    for (const { stream } of changes) written.add(stream);
    for (const { key } of draws) written.add(key);
  }
  return {
    streams: [...streams],
    written: [...written],
    locked: [...new Set([...streams, ...written])].sort(),
  };
}

async function ask(
  db: EntityManager,
  { streams, locked, written }: Names,
  drafts: readonly Draft[],
  activity: readonly Row[][],
): Promise<Answer> {
  const at = now().getTime();
  const question = {
    streams,
    // As the time that is left, so that the database's clock need not agree with ours.
    fences: drafts.map(({ fence: { versions, until } }) => ({
      versions: Object.fromEntries(versions),
      milliseconds: until && until.getTime() - at,
    })),
    draws: withTheirFences(drafts.map(({ draws }) => draws)),
    records: withTheirFences(activity),
  };
  const [answer] = await db.query<[Answer]>('SELECT * FROM admit($1, $2, $3)', [
    locked,
    written,
    JSON.stringify(question),
  ]);
  return answer;
}

function withTheirFences(lists: readonly (readonly object[])[]): object[] {
  const all = [];
  for (const [index, items] of lists.entries()) {
    for (const item of items) all.push({ fence: index + 1, ...item });
  }
  return all;
}
