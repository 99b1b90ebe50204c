import type { StreamReport } from '@stagedoor/platforms';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { LinkName } from './platforms';

export const LINK_STATES = ['connected', 'connecting', 'needs_reconnection'] as const;

/** A channel's connection to a platform. It is called a link here, as a connection is an app's. */
@Entity('platform_links')
export class LinkRow {
  @PrimaryColumn('text') channel!: string;
  @PrimaryColumn('text') platform!: LinkName;
  /** The id of the call that made it. Whatever was begun for an earlier one comes to nothing. */
  @Column('text') revision!: string;
  /** The account or the room, for people to read. */
  @Column('text') place!: string;
  /** Encrypted. */
  @Column('text') settings!: string;
  /** Whether an admin entered its address, so that it may be private. */
  @Column('boolean') trusted!: boolean;
  @Column('text') state!: (typeof LINK_STATES)[number];
  @Column('text', { nullable: true }) detail!: string | null;
  @Column('jsonb', { nullable: true }) report!: (StreamReport & { at: string }) | null;
}

export type Link = Pick<LinkRow, 'channel' | 'platform' | 'revision'>;

@Entity('platform_apps')
export class AppRow {
  @PrimaryColumn('text') platform!: string;
  /** Encrypted. */
  @Column('text') credentials!: string;
}
