import { projection, type Projection } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Fate, SponsoredKind } from './sponsored';

/** Finds a channel's things of one kind. */
@Entity('sponsored')
export class SponsoredRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: string;
  @Column('text') channel!: string;
  @Column('boolean') deleted!: boolean;
}

/** Finds what a connection left behind, and remembers what became of it. `id` is the thing's. */
@Entity('sponsorships')
export class SponsorshipRow {
  @PrimaryColumn('text') connection!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: string;
  @Column('text', { nullable: true }) fate!: Fate | null;
}

export function sponsoredView(decider: SponsoredKind): Projection {
  const kind = decider.name;
  return projection({
    decider,
    tables: [SponsoredRow, SponsorshipRow],
    async save(db, id, { channel, deleted, sponsors, formerSponsors }) {
      await db.upsert(SponsoredRow, { id, kind, channel, deleted }, ['id']);
      await db.delete(SponsorshipRow, { id });
      await db.insert(SponsorshipRow, [
        ...sponsors.map((connection) => ({ connection, id, kind, fate: null })),
        ...Object.entries(formerSponsors).map(([connection, fate]) => ({ connection, id, kind, fate })),
      ]);
    },
  });
}
