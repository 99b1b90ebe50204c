import { projection, refuseDuplicate } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { extensions, type Extension } from './extension';

/** Its unique index is what keeps a channel to one installation of a package. */
@Entity('extensions')
export class ExtensionRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') package!: string;
  @Column('text') title!: string;
  @Column('text') status!: Extension['status'];
  @Column('text', { nullable: true }) installer!: string | null;
  @Column('timestamptz', { nullable: true }) restorableUntil!: Date | null;
}

export const extensionsView = projection({
  decider: extensions,
  tables: [ExtensionRow],
  save: (db, id, { channel, package: name, title, status, installer, restorableUntil }) =>
    db
      .upsert(ExtensionRow, { id, channel, package: name, title, status, installer, restorableUntil }, ['id'])
      .catch(refuseDuplicate(`“${title}” is installed in this channel already.`)),
});
