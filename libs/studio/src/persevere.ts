import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@stagedoor/kernel';

const ATTEMPTS = 4;

/** No platform delivers anything again, so a short outage of the database is sat out. */
export async function persevere<Result>(store: () => Promise<Result>, attempt = 1): Promise<Result> {
  try {
    return await store();
  } catch (error) {
    if (attempt === ATTEMPTS) throw error;
    await pause(attempt * SECOND);
    return persevere(store, attempt + 1);
  }
}
