import { projection } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { channels } from './channel';

/** Finds a person's channels, and every channel by its owner. What they may do there is read from its stream. */
@Entity('members')
export class MemberRow {
  @PrimaryColumn('text') person!: string;
  @PrimaryColumn('text') channel!: string;
  @Column('boolean') owner!: boolean;
}

export const membersView = projection({
  decider: channels,
  tables: [MemberRow],
  async save(db, channel, { members }) {
    await db.delete(MemberRow, { channel });
    await db.insert(
      MemberRow,
      [...members].map(([person, role]) => ({ person, channel, owner: role === 'owner' })),
    );
  },
});
