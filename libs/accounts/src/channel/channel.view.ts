import { projection } from '@stagedoor/journal';
import { Entity, PrimaryColumn } from 'typeorm';
import { channels } from './channel';

/** Finds a person's channels. What they may do there is read from the channel's stream. */
@Entity('members')
export class MemberRow {
  @PrimaryColumn('text') person!: string;
  @PrimaryColumn('text') channel!: string;
}

export const membersView = projection({
  decider: channels,
  tables: [MemberRow],
  async save(db, channel, { members }) {
    await db.delete(MemberRow, { channel });
    await db.insert(
      MemberRow,
      Object.keys(members).map((person) => ({ person, channel })),
    );
  },
});
