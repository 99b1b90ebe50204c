import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('sessions')
export class SessionRow {
  @PrimaryColumn('text') digest!: string;
  @Column('text') id!: string;
  @Column('text') person!: string;
  /** How many lockouts the person had had when it began. */
  @Column('integer') lockouts!: number;
  /** Whether it is only half a sign-in, which a second factor has yet to complete. */
  @Column('boolean') awaitsCode!: boolean;
  @Column('text') device!: string;
  @Column('text') address!: string;
  @Column('timestamptz') startedAt!: Date;
  @Column('timestamptz') seenAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
}

/** A session's fresh proof of identity, good for one purpose. */
@Entity('confirmations')
export class ConfirmationRow {
  @PrimaryColumn('text') session!: string;
  @PrimaryColumn('text') purpose!: string;
  @Column('timestamptz') expiresAt!: Date;
}
