import { Injectable } from '@nestjs/common';
import { Budgets, Keyring } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { Refusal } from '@stagedoor/kernel';
import { Secret, TOTP } from 'otpauth';
import { DataSource, LessThan } from 'typeorm';
import { z } from 'zod';
import { people } from '../person/person';
import { RecoveryCodesMade } from '../person/person.events';
import { guess } from '../sign-in/throttle';
import { AuthenticatorRow, RecoveryCodeRow } from './two-factor.tables';

const RECOVERY_CODES = 10;

/** An authenticator code or a recovery code, however it is spaced, dashed or cased. */
export const Code = z
  .string()
  .max(100)
  .normalize('NFKC')
  .overwrite((typed) => typed.replace(/[\s\p{Pd}]/gu, '').toUpperCase());

export function authenticatorFor(secret: string, label?: string): TOTP {
  return new TOTP({ issuer: 'Stagedoor', label, secret });
}

/** The time step that a code belongs to, allowing for a clock that is one step off. */
export function stepOf(secret: string, token: string, at: Date): number | undefined {
  const totp = authenticatorFor(secret);
  const timestamp = at.getTime();
  const drift = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return drift === null ? undefined : totp.counter({ timestamp }) + drift;
}

export function wrongCode(): Refusal {
  return new Refusal('wrong_credentials', 'The code is wrong, or has been used.');
}

@Injectable()
export class Codes {
  constructor(
    private readonly budgets: Budgets,
    private readonly database: DataSource,
    private readonly keyring: Keyring,
  ) {}

  /** Uses up a code of either kind in the work's commit, which fails if it is not good. */
  async spend(work: Work, person: string, code: string): Promise<void> {
    // Whoever gets this far has the first factor, so changing their address must buy them no more guesses.
    const charges = guess('code', person, person);
    await this.budgets.spendOnce(work, ...charges);
    const app = await this.database.manager.findOneBy(AuthenticatorRow, { person });
    const step = app && stepOf(this.keyring.decrypt('authenticator', app.secret) as string, code, work.now);
    work.write(async (db) => {
      const { affected } = step
        ? await db.update(AuthenticatorRow, { person, lastStep: LessThan(step) }, { lastStep: step })
        : await db.delete(RecoveryCodeRow, { person, digest: this.keyring.sign('recovery', code) });
      if (affected !== 1) throw wrongCode();
      await this.budgets.refund(work, charges, db);
    });
  }

  /** Replaces a person's recovery codes. Each has 80 bits. */
  async renewRecovery(work: Work, person: string): Promise<string[]> {
    const codes = Array.from({ length: RECOVERY_CODES }, () => new Secret({ size: 10 }).base32);
    const rows = codes.map((code) => ({ person, digest: this.keyring.sign('recovery', code) }));
    await work.change(people, person, () => [RecoveryCodesMade({})]);
    work.write(async (db) => {
      await db.delete(RecoveryCodeRow, { person });
      await db.insert(RecoveryCodeRow, rows);
    });
    return codes.map((code) => code.replace(/(.{4})(?!$)/g, '$1-').toLowerCase());
  }
}
