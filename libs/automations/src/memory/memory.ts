import type { EntityManager } from 'typeorm';
import { CounterRow, ItemRow } from './memory.tables';

/** Drops all that an automation or an extension has kept between runs. */
export async function forgetMemory(db: EntityManager, scope: string): Promise<void> {
  await db.delete(CounterRow, { scope });
  await db.delete(ItemRow, { scope });
  await db.query('DELETE FROM cooldowns WHERE automation = $1', [scope]);
}

class Rehearsed<Result> extends Error {
  constructor(readonly result: Result) {
    super();
  }
}

/** Does something in a transaction that is then taken back. */
export async function rehearse<Result>(
  db: EntityManager,
  act: (db: EntityManager) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await db.transaction(async (inner) => {
      throw new Rehearsed(await act(inner));
    });
  } catch (error) {
    if (error instanceof Rehearsed) return error.result as Result;
    throw error;
  }
}
