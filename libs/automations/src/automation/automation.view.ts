import { projection } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { automations, type Fate } from './automation';

/** Finds a channel's automations. */
@Entity('automations')
export class AutomationRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('boolean') deleted!: boolean;
}

/** Finds what a connection left behind, and remembers what became of it. `id` is the automation's. */
@Entity('sponsorships')
export class SponsorshipRow {
  @PrimaryColumn('text') connection!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) fate!: Fate | null;
}

export const automationsView = projection({
  decider: automations,
  tables: [AutomationRow, SponsorshipRow],
  async save(db, id, { channel, deleted, sponsors, formerSponsors }) {
    await db.upsert(AutomationRow, { id, channel, deleted }, ['id']);
    await db.delete(SponsorshipRow, { id });
    await db.insert(SponsorshipRow, [
      ...sponsors.map((connection) => ({ connection, id, fate: null })),
      ...Object.entries(formerSponsors).map(([connection, fate]) => ({ connection, id, fate })),
    ]);
  },
});
