import { projection } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { notices } from './notice';
import type { NoticeKind } from './notice-kinds';

@Entity('notices')
export class NoticeRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') person!: string;
  @Column('text') kind!: NoticeKind;
  @Column('text') title!: string;
  @Column('text') text!: string;
  @Column('text') page!: string;
  @Column('jsonb') connections!: string[];
  @Column('timestamptz') at!: Date;
  @Column('boolean') read!: boolean;
}

export const noticesView = projection({
  decider: notices,
  tables: [NoticeRow],
  save: (db, id, { to, deleted, ...notice }) =>
    deleted ? db.delete(NoticeRow, { id }) : db.upsert(NoticeRow, { id, person: to, ...notice }, ['id']),
});
