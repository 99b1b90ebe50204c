import { Injectable } from '@nestjs/common';
import { DAY, later } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';

/** Keeps `activity` in one table a day (UTC), so that retention is dropping a table. */
@Injectable()
export class ActivityPartitions {
  /** By the day's number, which is quicker to work out than its name. */
  private readonly known = new Set<number>();

  constructor(private readonly database: DataSource) {}

  async ensure(times: readonly Date[]): Promise<void> {
    for (const at of times) {
      const day = Math.floor(at.getTime() / DAY);
      if (this.known.has(day)) continue;
      await this.alter(createPartition(at));
      this.known.add(day);
    }
  }

  /** Drops the days that ended before the given time. */
  async dropBefore(horizon: Date): Promise<void> {
    const partitions = await this.database.query<{ name: string }[]>(
      `SELECT inhrelid::regclass::text AS name FROM pg_inherits WHERE inhparent = 'activity'::regclass`,
    );
    for (const { name } of partitions.filter((partition) => partition.name < partitionOf(horizon))) {
      // Every call would queue behind a drop that waits, so it gives up, and is tried again by the next sweep.
      await this.alter(`SET LOCAL lock_timeout = '2s'; DROP TABLE IF EXISTS ${name}`);
      this.known.clear();
    }
  }

  /** Under a lock, as two nodes may run it at once. */
  private async alter(statement: string): Promise<void> {
    await this.database.transaction(async (db) => {
      await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:partitions', 0))`);
      await db.query(statement);
    });
  }
}

/** The statement for the day of a time. Attaching a table, unlike creating a partition, waits for no reader, such as a backup. */
export function createPartition(at: Date): string {
  const name = partitionOf(at);
  return `DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_tables WHERE (schemaname, tablename) = (current_schema(), '${name}')) THEN
            CREATE TABLE ${name} (LIKE activity INCLUDING DEFAULTS);
            ALTER TABLE activity ATTACH PARTITION ${name}
              FOR VALUES FROM ('${dayOf(at)} 00:00Z') TO ('${dayOf(later(at, DAY))} 00:00Z');
          END IF; END $$`;
}

function dayOf(at: Date): string {
  return at.toISOString().slice(0, 10);
}

function partitionOf(at: Date): string {
  return `activity_${dayOf(at).replaceAll('-', '')}`;
}
