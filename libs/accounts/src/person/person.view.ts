import { projection, refuseDuplicate } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { people } from './person';

/** Its unique index is what keeps two people from sharing an address. */
@Entity('people')
export class PersonRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('boolean') admin!: boolean;
}

/** Finds the person behind an account on a platform. An email address plays no part in that. */
@Entity('linked_accounts')
export class LinkedAccountRow {
  @PrimaryColumn('text') issuer!: string;
  @PrimaryColumn('text') subject!: string;
  @Column('text') person!: string;
}

export const peopleView = projection({
  decider: people,
  tables: [PersonRow, LinkedAccountRow],
  async save(db, id, { email, admin, status, accounts }) {
    await db.delete(LinkedAccountRow, { person: id });
    await db.delete(PersonRow, { id });
    if (status === 'deleted') return;
    await db
      .insert(PersonRow, { id, email, admin })
      .catch(refuseDuplicate('Another account has that email address.'));
    await db
      .insert(
        LinkedAccountRow,
        accounts.map(({ issuer, subject }) => ({ issuer, subject, person: id })),
      )
      .catch(refuseDuplicate('That account is linked to another person here.'));
  },
});
