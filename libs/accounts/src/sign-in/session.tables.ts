import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('sessions')
export class SessionRow {
  @PrimaryColumn('text') digest!: string;
  @Column('text') person!: string;
  @Column('timestamptz') expiresAt!: Date;
}

/** A session's fresh proof of identity, good for one purpose. */
@Entity('confirmations')
export class ConfirmationRow {
  @PrimaryColumn('text') session!: string;
  @PrimaryColumn('text') purpose!: string;
  @Column('timestamptz') expiresAt!: Date;
}
