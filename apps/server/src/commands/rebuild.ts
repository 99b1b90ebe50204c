import { rebuild as replay } from '@stagedoor/journal';
import { events, projections } from '../areas';
import { readEnvironment } from '../settings/environment';
import { ifInUse } from '../storage/data-folder';
import { placeOf } from '../storage/place';
import { bringUpToDate, withExistingStorage } from '../storage/storage';

export async function rebuild(): Promise<void> {
  const environment = readEnvironment(process.env);
  const replayed = await withExistingStorage(environment, async (storage) => {
    await bringUpToDate(storage);
    return replay(storage.database, events, projections);
  }).catch(ifInUse('Stop that one first.'));
  console.log(
    `Rebuilt ${projections.length} projections from ${replayed} events in ${placeOf(environment)}.`,
  );
}
