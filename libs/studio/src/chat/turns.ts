import { setTimeout as pause } from 'node:timers/promises';
import { newId } from '@stagedoor/journal';
import { Refusal, SECOND } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';

const PATIENCE = 10 * SECOND;

/**
 * Does one thing at a time under a key, across processes. It is a row and not a database lock, as no transaction may stay
 * open while a platform answers. A turn whose process died is over in a minute.
 */
export async function inTurn(db: EntityManager, key: string, act: () => Promise<void>): Promise<void> {
  const [holder, start] = [newId(), performance.now()];
  const take = (): Promise<unknown[]> =>
    db.query(
      `INSERT INTO chat_turns VALUES ($1, $2, now()) ON CONFLICT (key)
       DO UPDATE SET holder = $2, since = now() WHERE chat_turns.since < now() - interval '1 minute' RETURNING 1`,
      [key, holder],
    );
  while ((await take()).length === 0) {
    if (performance.now() - start > PATIENCE)
      throw new Refusal('conflict', 'Something else is being done about that viewer. Try again.');
    await pause(100);
  }
  try {
    await act();
  } finally {
    await db.query('DELETE FROM chat_turns WHERE key = $1 AND holder = $2', [key, holder]);
  }
}
