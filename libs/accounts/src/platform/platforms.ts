import { pages } from '@stagedoor/kernel';
import type { ServerMetadata } from 'openid-client';
import type { SignInProvider } from '../setup/instance';

/** How one provider's sign-in differs from plain OpenID Connect. */
export interface Dialect {
  /** Given for a provider that publishes none that we can use. */
  readonly metadata?: ServerMetadata;
  readonly parameters: Readonly<Record<string, string>>;
  /** What makes it ask the person, rather than wave their browser through. */
  readonly afresh: Readonly<Record<string, string>>;
  /** What lets the person pick another of their accounts. */
  readonly choose: Readonly<Record<string, string>>;
  /** Where a provider that gives no ID token says who signed in. */
  readonly profile?: string;
}

const OPENID: Dialect = {
  parameters: { scope: 'openid profile email' },
  afresh: { prompt: 'login', max_age: '0' },
  choose: { prompt: 'login' },
};

export const PLATFORMS: Readonly<Record<string, (Dialect & { name: string; issuer: string }) | undefined>> = {
  twitch: {
    name: 'Twitch',
    issuer: 'https://id.twitch.tv/oauth2',
    parameters: { scope: 'openid', claims: JSON.stringify({ id_token: { preferred_username: null } }) },
    afresh: { force_verify: 'true' },
    choose: { force_verify: 'true' },
  },
  google: {
    ...OPENID,
    name: 'Google',
    issuer: 'https://accounts.google.com',
    afresh: { prompt: 'select_account consent' },
    choose: { prompt: 'select_account' },
  },
  discord: {
    name: 'Discord',
    issuer: 'https://discord.com',
    metadata: {
      issuer: 'https://discord.com',
      authorization_endpoint: 'https://discord.com/oauth2/authorize',
      token_endpoint: 'https://discord.com/api/oauth2/token',
    },
    parameters: { scope: 'identify' },
    afresh: { prompt: 'consent' },
    choose: { prompt: 'consent' },
    profile: 'https://discord.com/api/users/@me',
  },
};

export function dialectOf({ issuer }: SignInProvider): Dialect {
  return Object.values(PLATFORMS).find((platform) => platform?.issuer === issuer) ?? OPENID;
}

/** Each provider has its own, so that one cannot pass its answer off as another's (RFC 9700 §4.4). */
export function returnPath(provider: string): string {
  return `${pages.platformReturn}/${provider}`;
}
