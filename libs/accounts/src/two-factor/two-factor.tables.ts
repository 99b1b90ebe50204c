import type { Work } from '@stagedoor/journal';
import { Column, Entity, In, Not, PrimaryColumn } from 'typeorm';
import { personIn } from '../person/person';

@Entity('authenticators')
export class AuthenticatorRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') person!: string;
  /** Encrypted. */
  @Column('text') secret!: string;
  /** The time step of the last code that was accepted. None up to it is accepted again (RFC 6238 §5.2). */
  @Column('integer') lastStep!: number;
}

@Entity('passkeys')
export class PasskeyRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') person!: string;
  @Column('text') credential!: string;
  @Column('text') publicKey!: string;
  @Column('bigint') counter!: string;
}

@Entity('recovery_codes')
export class RecoveryCodeRow {
  @PrimaryColumn('text') person!: string;
  @PrimaryColumn('text') digest!: string;
}

/** Deletes the secrets of factors that the person no longer has, and the recovery codes with the last of them. */
export async function dropOrphanedSecrets(work: Work, person: string): Promise<void> {
  const kept = (await personIn(work, person)).factors.map(({ id }) => id);
  work.write(async (db) => {
    for (const table of [AuthenticatorRow, PasskeyRow]) await db.delete(table, { person, id: Not(In(kept)) });
    if (kept.length === 0) await db.delete(RecoveryCodeRow, { person });
  });
}
