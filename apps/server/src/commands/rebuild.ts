import { rebuild as replay } from '@stagedoor/journal';
import { events, projections } from '../areas';
import { readEnvironment } from '../settings/environment';
import { Shutdown } from '../shutdown';
import { openStorage } from '../storage/storage';

export async function rebuild(): Promise<void> {
  const shutdown = new Shutdown();
  try {
    const { database } = await openStorage(readEnvironment(process.env), shutdown);
    const replayed = await replay(database, events, projections);
    console.log(`Rebuilt ${projections.length} projections from ${replayed} events.`);
  } finally {
    await shutdown.run();
  }
}
