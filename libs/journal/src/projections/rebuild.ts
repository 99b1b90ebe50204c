import type { DataSource, EntityManager } from 'typeorm';
import type { EventCatalogue } from '../streams/event-catalogue';
import { catchUp, EMPTY } from '../streams/stream';
import type { Projection } from './projection';

/**
 * Empties every projection and replays the journal into it, and returns the number of events replayed.
 * It is one transaction: readers see the old rows until it ends, and a failing event changes nothing.
 */
export function rebuild(
  database: DataSource,
  catalogue: EventCatalogue,
  projections: readonly Projection[],
): Promise<number> {
  return database.transaction('READ COMMITTED', async (db) => {
    await db.query('LOCK TABLE events IN SHARE ROW EXCLUSIVE MODE');
    let replayed = 0;
    // Two projections can share a table, so all are emptied first.
    for (const table of new Set(projections.flatMap(({ tables }) => tables)))
      await db.createQueryBuilder().delete().from(table).execute();
    for (const view of projections) {
      const prefix = `${view.decider.name}:`;
      for await (const stream of streamsStartingWith(db, prefix)) {
        const { state, version } = await catchUp(db, catalogue, view.decider, stream, EMPTY);
        await view.save(db, stream.slice(prefix.length), state);
        replayed += version;
      }
    }
    return replayed;
  });
}

async function* streamsStartingWith(db: EntityManager, prefix: string): AsyncGenerator<string> {
  let after: string | undefined = prefix;
  while (after !== undefined) {
    const rows: { stream: string }[] = await db.query(
      `SELECT stream FROM events WHERE version = 1 AND stream > $1 AND starts_with(stream, $2)
        ORDER BY stream LIMIT 500`,
      [after, prefix],
    );
    yield* rows.map(({ stream }) => stream);
    after = rows.at(-1)?.stream;
  }
}
