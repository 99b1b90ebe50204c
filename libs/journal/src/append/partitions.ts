import { Injectable } from '@nestjs/common';
import { DAY, later } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';

/** Keeps `activity` in one table a day (UTC), so that retention is dropping a table. */
@Injectable()
export class ActivityPartitions {
  private readonly known = new Set<string>();

  constructor(private readonly database: DataSource) {}

  async ensure(times: readonly Date[]): Promise<void> {
    for (const at of times) {
      const name = partitionOf(at);
      if (this.known.has(name)) continue;
      await this.alter(createPartition(at));
      this.known.add(name);
    }
  }

  /** Drops the days that ended before the given time. */
  async dropBefore(horizon: Date): Promise<void> {
    const partitions = await this.database.query<{ name: string }[]>(
      `SELECT inhrelid::regclass::text AS name FROM pg_inherits WHERE inhparent = 'activity'::regclass`,
    );
    for (const { name } of partitions.filter((partition) => partition.name < partitionOf(horizon))) {
      await this.alter(`DROP TABLE IF EXISTS ${name}`);
      this.known.delete(name);
    }
  }

  /** `IF NOT EXISTS` alone still fails when two nodes run it at once. */
  private async alter(statement: string): Promise<void> {
    await this.database.transaction(async (db) => {
      await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:partitions', 0))`);
      await db.query(statement);
    });
  }
}

/** The statement for the day of a time. */
export function createPartition(at: Date): string {
  return `CREATE TABLE IF NOT EXISTS ${partitionOf(at)} PARTITION OF activity
          FOR VALUES FROM ('${dayOf(at)} 00:00Z') TO ('${dayOf(later(at, DAY))} 00:00Z')`;
}

function dayOf(at: Date): string {
  return at.toISOString().slice(0, 10);
}

function partitionOf(at: Date): string {
  return `activity_${dayOf(at).replaceAll('-', '')}`;
}
