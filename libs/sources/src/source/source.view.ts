import { projection, refuseDuplicate } from '@stagedoor/journal';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { sources } from './source';

/** Its unique index is what keeps a namespace to one source in the instance. */
@Entity('sources')
export class SourceRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') namespace!: string;
  @Column('boolean') enabled!: boolean;
}

/** The table by which a tool's name is routed. */
@Entity('tool_names')
export class ToolNameRow {
  @PrimaryColumn('text') name!: string;
  @Column('text') source!: string;
}

export const sourcesView = projection({
  decider: sources,
  tables: [SourceRow, ToolNameRow],
  async save(db, id, { channel, namespace, enabled, removed, byExposedName }) {
    await db.delete(ToolNameRow, { source: id });
    await db.delete(SourceRow, { id });
    if (removed) return;
    await db
      .insert(SourceRow, { id, channel, namespace, enabled })
      .catch(refuseDuplicate(`The namespace ${namespace} is taken.`));
    await db
      .insert(
        ToolNameRow,
        [...byExposedName.keys()].map((name) => ({ name, source: id })),
      )
      .catch(refuseDuplicate('Another source has just taken one of these tools’ names. Try again.'));
  },
});
