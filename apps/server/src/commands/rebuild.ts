import { rebuild as replay } from '@stagedoor/journal';
import { events, projections } from '../areas';
import { readEnvironment } from '../settings/environment';
import { withExistingStorage } from '../storage/storage';

export async function rebuild(): Promise<void> {
  const replayed = await withExistingStorage(readEnvironment(process.env), ({ database }) =>
    replay(database, events, projections),
  );
  console.log(`Rebuilt ${projections.length} projections from ${replayed} events.`);
}
