import { createHash, createPublicKey, hash, sign, verify, type KeyObject } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import { z } from 'zod';

/** RFC 8785, which is JSON as JavaScript writes it, with the keys sorted by their UTF-16 code units. */
export function canonical(value: unknown): string {
  return stringify(value) ?? '';
}

export const Seal = z.strictObject({
  number: z.int(),
  /** The table whose rows it covers, or what it attests: that a worker started or stopped, or that the days before one were dropped. */
  subject: z.enum(['events', 'activity', 'started', 'stopped', 'retention']),
  /** Of `activity`, the partition. */
  day: z.string().nullable(),
  /** It covers the rows of its table or partition after those of the seal before, up to this position. */
  tx: z.string(),
  seq: z.string(),
  count: z.int(),
  digest: z.string(),
  previous: z.string(),
  at: z.string(),
  signature: z.string(),
});
export type Seal = z.output<typeof Seal>;

export type Claim = Pick<Seal, 'subject'> & Partial<Pick<Seal, 'day' | 'tx' | 'seq' | 'count' | 'digest'>>;

export function linkTo(seal: Seal | undefined): string {
  return seal ? hash('sha256', canonical(seal), 'base64url') : '';
}

export function signed<Value extends object>(value: Value, key: KeyObject): Value & { signature: string } {
  return { ...value, signature: sign(null, Buffer.from(canonical(value)), key).toString('base64url') };
}

export function isSigned({ signature, ...value }: { signature: string }, key: KeyObject): boolean {
  return verify(null, Buffer.from(canonical(value)), key, Buffer.from(signature, 'base64url'));
}

export function sealAfter(previous: Seal | undefined, claim: Claim, at: Date, key: KeyObject): Seal {
  const blank = { day: null, tx: '0', seq: '0', count: 0, digest: '' };
  return signed(
    {
      ...blank,
      ...claim,
      number: (previous?.number ?? 0) + 1,
      previous: linkTo(previous),
      at: at.toISOString(),
    },
    key,
  );
}

/** Takes rows one at a time, so that no more than one is ever held. */
export class RowDigest {
  count = 0;
  private readonly hash = createHash('sha256');

  add(row: unknown): void {
    this.hash.update(`${canonical(row)}\n`);
    this.count++;
  }

  finish(): Pick<Seal, 'count' | 'digest'> {
    return { count: this.count, digest: this.hash.digest('base64url') };
  }
}

export function digestOfRows(rows: readonly unknown[]): Pick<Seal, 'count' | 'digest'> {
  const digest = new RowDigest();
  for (const row of rows) digest.add(row);
  return digest.finish();
}

/** The 32 bytes of an Ed25519 public key, in base64url. */
export function textOfKey(key: KeyObject): string {
  return key.export({ format: 'jwk' }).x ?? '';
}

export function keyFromText(text: string): KeyObject {
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: text } });
}
