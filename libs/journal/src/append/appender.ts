import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Projections } from '../projections/projection';
import { EventCatalogue } from '../streams/event-catalogue';
import type { Draft } from './draft';
import { Fences } from './fence';
import { ActivityPartitions } from './partitions';

const ENVELOPE =
  'type, schema_version, at, actor, person, connection, channel, call, data, content_id, content_digest';

const COLUMNS = {
  events: `stream, version, ${ENVELOPE}`,

  contents: 'id, salt, fields',
};

/** The only writer of the journal. */
@Injectable()
export class Appender {
  constructor(
    private readonly database: DataSource,
    private readonly catalogue: EventCatalogue,
    private readonly fences: Fences,
    private readonly partitions: ActivityPartitions,
    private readonly projections: Projections,
  ) {}

  /**
   * Commits, in one transaction, the drafts whose fence holds, and says which those were.
   * Drafts that share a transaction must not change streams: they would not see each other's events.
   */
  async append(drafts: readonly Draft[]): Promise<boolean[]> {
    await this.partitions.ensure(drafts.flatMap(({ activity }) => activity.map(({ at }) => at)));
    const records = drafts.map(({ activity }) => activity.map((event) => this.catalogue.encode(event)));
    const admit = (db: EntityManager): Promise<boolean[]> =>
      this.fences.admit(
        db,
        drafts,
        records.map((encoded) => encoded.map(({ row }) => row)),
      );
    const onlyRecords =
      drafts.every(({ changes, writes }) => changes.length + writes.length === 0) &&
      !records.flat().some(({ content }) => content);
    // The common case is one statement, and so one round trip.
    if (onlyRecords) return admit(this.database.manager);

    return this.database.transaction('READ COMMITTED', async (db) => {
      // The first write assigns the transaction id, by which readers sort, so none may come before the locks.
      const verdicts = await admit(db);
      const admitted = drafts.filter((_, index) => verdicts[index]);
      await this.insertEvents(db, admitted);
      await insert(
        db,
        'contents',
        records
          .filter((_, index) => verdicts[index])
          .flat()
          .flatMap(({ content }) => content ?? []),
      );
      for (const { changes, writes } of admitted) {
        for (const change of changes) await this.projections.apply(db, change);
        for (const write of writes) await write(db);
      }
      return verdicts;
    });
  }

  private async insertEvents(db: EntityManager, drafts: readonly Draft[]): Promise<void> {
    const facts = drafts
      .flatMap(({ changes }) => changes)
      .flatMap(({ stream, version, events }) =>
        events.map((event, index) => {
          const { row, content } = this.catalogue.encode(event);
          return { row: { ...row, stream, version: version + index + 1 }, content };
        }),
      );

    await insert(
      db,
      'events',
      facts.map(({ row }) => row),
    );

    await insert(
      db,
      'contents',
      facts.flatMap(({ content }) => content ?? []),
    );
  }
}

async function insert(db: EntityManager, table: keyof typeof COLUMNS, rows: object[]): Promise<void> {
  if (rows.length === 0) return;
  await db.query(
    `INSERT INTO ${table} (${COLUMNS[table]})
     SELECT ${COLUMNS[table]} FROM jsonb_populate_recordset(NULL::${table}, $1)`,
    [JSON.stringify(rows)],
  );
}
