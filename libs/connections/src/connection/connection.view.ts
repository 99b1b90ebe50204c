import { projection } from '@stagedoor/journal';
import type { GroupName } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { connections, endsAt } from './connection';
import type { EXPIRY_REASONS, REVOCATION_REASONS } from './connection.events';

/** The connected-apps list, and what the sweep looks through. */
@Entity('connections')
export class ConnectionRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') person!: string;
  @Column('text') appName!: string;
  @Column('text') returnsTo!: string;
  @Column('jsonb') groups!: GroupName[];
  @Column('jsonb') channels!: { id: string; write: boolean }[];
  @Column('boolean') highRisk!: boolean;
  @Column('timestamptz') connectedAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
  /** When it ended, or will unless it is refreshed. */
  @Column('timestamptz') endsAt!: Date;
  @Column('text', { nullable: true })
  ending!: (typeof REVOCATION_REASONS)[number] | (typeof EXPIRY_REASONS)[number] | null;
  @Column('boolean') settled!: boolean;
}

export const connectionsView = projection({
  decider: connections,
  tables: [ConnectionRow],
  save(db, id, connection) {
    const { owner, appName, returnsTo, groups, channels, highRisk, connectedAt, expiresAt, ended, settled } =
      connection;
    const row: Readonly<ConnectionRow> = {
      id,
      person: owner,
      appName,
      returnsTo,
      groups,
      channels,
      highRisk,
      connectedAt,
      expiresAt,
      endsAt: ended?.at ?? endsAt(connection),
      ending: ended?.reason ?? null,
      settled,
    };
    return db.upsert(ConnectionRow, row, ['id']);
  },
});
