import type { KeyObject } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { digestOfContent, START, type ContentRow } from '@stagedoor/journal';
import { now, SECOND } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { OutsideCopy } from './outside-copy';
import { digestOfRows, linkTo, type Seal } from './seal';
import { broken, Broken, SealCheck } from './seal-check';
import { SealStore, TABLES, type SealedRow } from './seal-store';

export interface Verification {
  readonly intact: boolean;
  /** What was checked or, if it is not intact, the first flaw. */
  readonly finding: string;
}

export async function verdictOf(check: () => Promise<string>): Promise<Verification> {
  try {
    return { intact: true, finding: await check() };
  } catch (error) {
    if (error instanceof Broken) return { intact: false, finding: error.message };
    throw error;
  }
}

/** Checks every seal against its rows, and notes the result for the admin's page. */
export async function verifyDatabase(
  db: EntityManager,
  key: KeyObject,
  copy: OutsideCopy,
): Promise<Verification> {
  const verification = await verdictOf(() => checkAll(new SealStore(db), key, copy));
  await db.query('UPDATE oversight_progress SET verification = $1', [
    JSON.stringify({ ...verification, at: now() }),
  ]);
  return verification;
}

async function checkAll(store: SealStore, key: KeyObject, copy: OutsideCopy): Promise<string> {
  // In this order, as sealing goes on meanwhile.
  const kept = await copy.read();
  const droppedBefore = (await store.newest('retention'))?.day ?? '';
  const upTo = (await store.newest())?.number ?? 0;

  const check = new SealCheck(key, droppedBefore);
  const sealed = new Map<string, { last: Seal; count: number }>();
  for await (const { seal, rows } of store.walk(upTo, droppedBefore)) {
    check.next(seal, digestOfRows(rows));
    await checkContents(store.db, seal, rows);
    if (seal.number === kept?.number && linkTo(seal) !== linkTo(kept))
      throw broken(
        seal,
        `it is not the one in ${copy.file}, so the record was cut off before it and has gone on since`,
      );
    sealed.set(seal.subject, { last: seal, count: rows.length + (sealed.get(seal.subject)?.count ?? 0) });
  }
  check.end();
  if (kept && kept.number > upTo)
    throw new Broken(
      `Seal ${upTo + 1} is missing: the end of the record was cut off. ${copy.file} has seal ${kept.number}.`,
    );

  let unsealed = 0;
  for (const table of TABLES) {
    const { last = START, count = 0 } = sealed.get(table) ?? {};
    const strays = (await store.countUpTo(table, last)) - count;
    if (strays > 0)
      throw new Broken(
        `${strays} rows were inserted into ${table} among those that seals 1 to ${upTo} cover.`,
      );
    const ahead = await store.countAhead(table);
    if (ahead > 0)
      throw new Broken(`${ahead} rows were inserted into ${table} where no seal would ever reach them.`);
    unsealed += await store.countAfter(table, last);
  }
  if (unsealed > 0 && check.last?.subject === 'stopped')
    await requireSealingToResume(store, check.last, unsealed);

  const notes = [
    unsealed > 0 && `${unsealed} newer rows are not sealed yet.`,
    !kept && upTo > 0 && `There is no ${copy.file}, so a cut-off end could not be seen.`,
  ];
  return [`${upTo} seals over ${check.rows} rows hold.`, ...notes.filter(Boolean)].join(' ');
}

/** Text that was erased is gone, which is allowed. Text that is there must be what it was. */
async function checkContents(db: EntityManager, seal: Seal, rows: readonly SealedRow[]): Promise<void> {
  const digests = new Map(
    rows.flatMap(({ content_id: id, content_digest: digest }) =>
      id === null ? [] : [[id, digest] as const],
    ),
  );
  const contents =
    digests.size === 0
      ? []
      : await db.query<ContentRow[]>('SELECT * FROM contents WHERE id = ANY($1)', [[...digests.keys()]]);
  if (contents.some((content) => digestOfContent(content) !== digests.get(content.id)))
    throw broken(seal, 'the text of one of its rows was changed');
}

/** One worker's stop is not the last word if another is running. */
async function requireSealingToResume(store: SealStore, last: Seal, unsealed: number): Promise<void> {
  await pause(5 * SECOND);
  if ((await store.newest())?.number === last.number)
    throw broken(last, `${unsealed} rows were added after it, although no worker was running`);
}
