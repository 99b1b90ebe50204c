import { secondsBehind } from '@stagedoor/journal';
import type { EntityManager } from 'typeorm';
import { SealStore, type Table } from './seal-store';

/** The age in seconds of each table's oldest unsealed row. */
export async function sealLagOf(db: EntityManager): Promise<Record<Table, number>> {
  const lag = async (table: Table): Promise<number> =>
    secondsBehind(db, table, await new SealStore(db).newest(table));
  return { events: await lag('events'), activity: await lag('activity') };
}
