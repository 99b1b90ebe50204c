import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createPrivateKey,
  hash,
  randomBytes,
  timingSafeEqual,
  type KeyObject,
} from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { Settings } from './settings';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** What comes before the seed of an Ed25519 key in PKCS #8 (RFC 8410 §7). */
const ED25519 = Buffer.from('302e020100300506032b657004220420', 'hex');

export function randomToken(): string {
  return randomBytes(32).toString('base64url');
}

/** How a random token is stored. It has too many bits to guess, so it needs neither salt nor stretching. */
export function digestOf(token: string): string {
  return hash('sha256', token, 'base64url');
}

/** The time that it takes tells nothing of either text. */
export function sameSecret(one: string, other: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(one)), Buffer.from(digestOf(other)));
}

/** Every key comes from the root secret and a purpose, so nothing made for one purpose passes for another. */
@Injectable()
export class Keyring {
  /** Signing has a few fixed purposes, and is part of every call. */
  private readonly signingKeys = new Map<string, Buffer>();

  constructor(@Inject(Settings) private readonly settings: Pick<Settings, 'secret'>) {}

  sign(purpose: string, text: string): string {
    const key = this.signingKeys.get(purpose) ?? this.key(`sign ${purpose}`);
    this.signingKeys.set(purpose, key);
    return createHmac('sha256', key).update(text).digest('base64url');
  }

  verify(purpose: string, text: string, signature: string): boolean {
    return sameSecret(this.sign(purpose, text), signature);
  }

  encrypt(purpose: string, value: unknown): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key(`encrypt ${purpose}`), nonce);
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString('base64url');
  }

  decrypt(purpose: string, encrypted: string): unknown {
    const bytes = Buffer.from(encrypted, 'base64url');
    const decipher = createDecipheriv(
      CIPHER,
      this.key(`encrypt ${purpose}`),
      bytes.subarray(0, NONCE_BYTES),
      {
        authTagLength: TAG_BYTES,
      },
    ).setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    return JSON.parse(Buffer.concat([body, decipher.final()]).toString());
  }

  /** For signatures that others can check. */
  privateKey(purpose: string): KeyObject {
    return createPrivateKey({
      key: Buffer.concat([ED25519, this.key(`ed25519 ${purpose}`)]),
      format: 'der',
      type: 'pkcs8',
    });
  }

  private key(purpose: string): Buffer {
    return createHmac('sha256', this.settings.secret).update(purpose).digest();
  }
}
