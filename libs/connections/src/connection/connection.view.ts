import { projection } from '@stagedoor/journal';
import type { Approval, GroupName } from '@stagedoor/kernel';
import { Column, Entity, IsNull, MoreThan, PrimaryColumn, type FindOptionsWhere } from 'typeorm';
import { connections, endsAt } from './connection';
import type { Ending } from './connection.events';

/** The connected-apps list, and what the sweeps look through. */
@Entity('connections')
export class ConnectionRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') person!: string;
  @Column('text') app!: string;
  @Column('text') appName!: string;
  @Column('text') redirect!: string;
  @Column('jsonb') groups!: GroupName[];
  @Column('jsonb') channels!: { id: string; write: boolean; sources?: string[] }[];
  @Column('boolean') highRisk!: boolean;
  @Column('timestamptz') connectedAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
  /** When it ended, or will unless it is refreshed. */
  @Column('timestamptz') endsAt!: Date;
  @Column('text', { nullable: true }) ending!: Ending | null;
  /** Whether the person may yet have to be warned of that end. */
  @Column('boolean') unannounced!: boolean;
  @Column('boolean') paused!: boolean;
  @Column('text') approval!: Approval;
  @Column('boolean') distrusted!: boolean;
  @Column('boolean') settled!: boolean;
}

export function liveAt(at: Date): FindOptionsWhere<ConnectionRow> {
  return { ending: IsNull(), endsAt: MoreThan(at) };
}

export const connectionsView = projection({
  decider: connections,
  tables: [ConnectionRow],
  save(db, id, connection) {
    const { owner, ended, refreshedAt, announced } = connection;
    const end = ended?.at ?? endsAt(connection);
    const row: Readonly<ConnectionRow> = {
      ...connection,
      id,
      person: owner,
      endsAt: end,
      ending: ended?.reason ?? null,
      unannounced: !ended && refreshedAt !== undefined && announced !== end.toISOString(),
    };
    return db.upsert(ConnectionRow, row, ['id']);
  },
});
