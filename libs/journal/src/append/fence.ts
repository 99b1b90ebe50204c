import { Injectable } from '@nestjs/common';
import { now } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Row } from '../streams/event-catalogue';
import type { Draft } from './draft';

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
    const streams = new Set(drafts.flatMap(({ fence }) => [...fence.versions.keys()]));
    const draws = drafts.flatMap((draft) => draft.draws);
    const written = [
      ...drafts.flatMap(({ changes }) => changes.map(({ stream }) => stream)),
      ...draws.map(({ key }) => key),
    ];
    const locked = [...new Set([...streams, ...written])].sort();
    const { verdicts, exhausted } = await ask(
      db,
      { streams: [...streams], locked, written },
      drafts,
      activity,
    );
    for (const draw of draws) {
      const until = exhausted?.[draw.key];
      if (until !== undefined) draw.onExhausted(until);
    }
    return verdicts;
  }

  /** For a decision that writes nothing, and so needs no lock. */
  async holds(db: EntityManager, draft: Draft): Promise<boolean | undefined> {
    const streams = [...draft.fence.versions.keys()];
    return (await ask(db, { streams, locked: [], written: [] }, [draft], [])).verdicts[0];
  }
}

async function ask(
  db: EntityManager,
  { streams, locked, written }: Record<'streams' | 'locked' | 'written', string[]>,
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
  return lists.flatMap((items, index) => items.map((item) => ({ fence: index + 1, ...item })));
}
