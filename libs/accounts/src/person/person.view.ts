import { projection } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { people } from './person';

/** Its unique index is what keeps two people from sharing an address. */
@Entity('people')
export class PersonRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) email!: string | null;
}

export const peopleView = projection({
  decider: people,
  tables: [PersonRow],
  save: (db, id, { email }) => db.upsert(PersonRow, { id, email }, ['id']),
});
