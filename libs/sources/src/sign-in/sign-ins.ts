import { setTimeout } from 'node:timers/promises';
import type { OAuthTokens } from '@modelcontextprotocol/client';
import { Injectable } from '@nestjs/common';
import { Keyring, Outbound, OutboundError } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { later, now, oneLine, Refusal, SECOND } from '@stagedoor/kernel';
import { Column, DataSource, Entity, IsNull, LessThan, Not, Or, PrimaryColumn } from 'typeorm';
import type { HttpEndpoint } from '../source/endpoint';
import { Fault } from '../upstream/fault';
import type { Credentials } from '../upstream/line';
import { UpstreamOAuth, type Pending, type Registration } from './upstream-oauth';

/** Longer than a refresh may take. */
const LEASE = 15 * SECOND;

@Entity('source_sign_ins')
export class SignInRow {
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('text') person!: string;
  /** Encrypted, as are the tokens. */
  @Column('text', { nullable: true }) pending!: string | null;
  @Column('text', { nullable: true }) tokens!: string | null;
  /** While this is ahead, some node is refreshing the tokens, and no other may. */
  @Column('timestamptz', { nullable: true }) renewingUntil!: Date | null;
}

type Key = Pick<SignInRow, 'source' | 'person'>;
type Held = Registration & { readonly tokens: OAuthTokens };

/** Each person's own tokens for a source. */
@Injectable()
export class SignIns {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly outbound: Outbound,
  ) {}

  has(source: string, person: string): Promise<boolean> {
    return this.database.manager.existsBy(SignInRow, { source, person, tokens: Not(IsNull()) });
  }

  async begin(work: Work, key: Key, endpoint: HttpEndpoint, redirect: string): Promise<string> {
    const { url, pending } = await new UpstreamOAuth(endpoint, this.outbound).begin(redirect).catch(failed);
    work.write((db) =>
      db.upsert(SignInRow, { ...key, pending: this.keyring.encrypt('sign-in', pending) }, [
        'source',
        'person',
      ]),
    );
    return url;
  }

  /** The tokens are stored at once: the code is spent, and the look that follows needs them. */
  async finish(key: Key, endpoint: HttpEndpoint, answer: URLSearchParams): Promise<void> {
    const stored = (await this.database.manager.findOneBy(SignInRow, key))?.pending;
    const pending = stored ? (this.keyring.decrypt('sign-in', stored) as Pending) : undefined;
    if (pending?.state !== answer.get('state'))
      throw new Refusal(
        'not_found',
        'You did not begin this sign-in, or have begun another since. Start again.',
      );
    const tokens = await new UpstreamOAuth(endpoint, this.outbound).finish(pending, answer).catch(failed);
    await this.database.manager.update(SignInRow, key, {
      pending: null,
      tokens: this.keyring.encrypt('sign-in', { ...pending, tokens }),
    });
  }

  credentialsOf(source: string, endpoint: HttpEndpoint, person: string): Credentials {
    const others = Object.entries(endpoint.headers).filter(
      ([name]) => name.toLowerCase() !== 'authorization',
    );
    return {
      headers: async () => {
        const current = await this.current({ source, person });
        if (!current)
          throw new Fault(
            'needs_sign_in',
            'Each person signs in to it by themselves, and this one has not, or has been signed out.',
          );
        return { ...Object.fromEntries(others), authorization: bearerOf(current.held) };
      },
      renew: ({ authorization }) => this.renew({ source, person }, endpoint, authorization),
    };
  }

  private async current(key: Key): Promise<{ stored: string; held: Held } | undefined> {
    const stored = (await this.database.manager.findOneBy(SignInRow, key))?.tokens;
    return stored ? { stored, held: this.keyring.decrypt('sign-in', stored) as Held } : undefined;
  }

  /** Of all who were refused with one token, on any node, one refreshes it and the others wait for that. */
  private async renew(key: Key, endpoint: HttpEndpoint, refused: string | undefined): Promise<boolean> {
    const db = this.database.manager;
    const current = await this.current(key);
    if (!current || bearerOf(current.held) !== refused) return current !== undefined;
    const unchanged = { ...key, tokens: current.stored };
    const free = { ...unchanged, renewingUntil: Or(IsNull(), LessThan(now())) };
    if ((await db.update(SignInRow, free, { renewingUntil: later(now(), LEASE) })).affected !== 1) {
      await setTimeout(50);
      return this.renew(key, endpoint, refused);
    }

    const { held } = current;
    const { refresh_token } = held.tokens;
    let tokens: string | null = current.stored;
    try {
      const next =
        refresh_token === undefined
          ? undefined
          : await new UpstreamOAuth(endpoint, this.outbound).refresh(held, refresh_token);
      tokens = next ? this.keyring.encrypt('sign-in', { ...held, tokens: next }) : null;
      return tokens !== null;
    } catch {
      throw new Fault('unreachable', 'Its authorization server did not renew the sign-in.');
    } finally {
      await db.update(SignInRow, unchanged, { tokens, renewingUntil: null });
    }
  }
}

function bearerOf({ tokens }: Held): string {
  return `Bearer ${tokens.access_token}`;
}

function failed(error: unknown): never {
  const { message } = error as Error;
  throw new Refusal(
    'effect_failed',
    `The sign-in did not work: ${error instanceof OutboundError ? message : `${oneLine(message, 'no reason given')}.`}`,
  );
}
