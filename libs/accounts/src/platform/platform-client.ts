import { isLoopback, OutboundError, type Outbound } from '@stagedoor/gate';
import { oneLine, Refusal } from '@stagedoor/kernel';
import * as openid from 'openid-client';
import { z } from 'zod';
import type { SignInProvider } from '../setup/instance';
import { dialectOf, returnPath, type Dialect } from './platforms';

const Profile = z.object({
  preferred_username: z.string().nullish(),
  username: z.string().nullish(),
  email: z.string().nullish(),
  name: z.string().nullish(),
});

/** What ties an answer to the request that it is for. */
export interface Checks {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface PlatformAccount {
  readonly subject: string;
  /** How the person knows the account. */
  readonly label: string;
  readonly name: string;
}

/** One provider's side of a sign-in, through openid-client and the outbound guard. */
export class PlatformClient {
  private readonly dialect: Dialect;
  private readonly redirect: string;

  constructor(
    private readonly provider: SignInProvider,
    private readonly secret: string,
    private readonly outbound: Pick<Outbound, 'send'>,
    publicUrl: string,
  ) {
    this.dialect = dialectOf(provider);
    this.redirect = publicUrl + returnPath(provider.id);
  }

  async authorizationUrl({ state, nonce, verifier }: Checks, manner?: 'afresh' | 'choose'): Promise<string> {
    const { parameters, profile } = this.dialect;
    const url = openid.buildAuthorizationUrl(await this.configure(), {
      ...parameters,
      ...(manner && this.dialect[manner]),
      ...(profile === undefined && { nonce }),
      redirect_uri: this.redirect,
      state,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return url.href;
  }

  /** Whose account an answer is for. `afresh` also wants the provider's word that they have just signed in. */
  async identify(query: string, checks: Checks, afresh: boolean): Promise<PlatformAccount> {
    const configuration = await this.configure();
    const { subject, claims } = await this.exchange(configuration, query, checks, afresh).catch(
      (error: unknown) => this.refuse('complete the sign-in', error),
    );
    const { preferred_username, username, email, name } = Profile.safeParse(claims).data ?? {};
    const handle = preferred_username ?? username;
    return {
      subject,
      label: oneLine(handle ?? email ?? name ?? subject, 'Unnamed account'),
      name: oneLine(name ?? handle, 'Unnamed person'),
    };
  }

  /** Reads the provider's metadata, which is also how the admin's entry is checked. */
  async configure(): Promise<openid.Configuration> {
    const { issuer, clientId } = this.provider;
    const metadata =
      this.dialect.metadata ??
      (await this.discover().catch((error: unknown) => this.refuse('be discovered', error)));
    const posts =
      metadata.token_endpoint_auth_methods_supported?.includes('client_secret_post') ??
      'profile' in this.dialect;
    const authentication = (posts ? openid.ClientSecretPost : openid.ClientSecretBasic)(this.secret);
    const configuration = new openid.Configuration(metadata, clientId, undefined, authentication);
    configuration[openid.customFetch] = this.fetch;
    for (const relax of relaxationsFor(issuer)) relax(configuration);
    return configuration;
  }

  private async discover(): Promise<openid.ServerMetadata> {
    const { issuer, clientId } = this.provider;
    const options = { [openid.customFetch]: this.fetch, execute: relaxationsFor(issuer) };
    return (
      await openid.discovery(new URL(issuer), clientId, undefined, undefined, options)
    ).serverMetadata();
  }

  private async exchange(
    configuration: openid.Configuration,
    query: string,
    { state, nonce, verifier }: Checks,
    afresh: boolean,
  ): Promise<{ subject: string; claims: unknown }> {
    const { profile } = this.dialect;
    const answer = Object.assign(new URL(this.redirect), { search: query });
    const tokens = await openid.authorizationCodeGrant(configuration, answer, {
      expectedState: state,
      pkceCodeVerifier: verifier,
      expectedNonce: profile === undefined ? nonce : undefined,
      maxAge: afresh && 'max_age' in this.dialect.afresh ? 60 : undefined,
    });
    if (profile !== undefined) {
      const response = await openid.fetchProtectedResource(
        configuration,
        tokens.access_token,
        new URL(profile),
        'GET',
      );
      const claims = z.looseObject({ id: Subject }).parse(await response.json());
      return { subject: claims.id, claims };
    }
    const claims = tokens.claims();
    const subject = Subject.parse(claims?.sub);
    // Many providers keep names out of the ID token. They are only a label, so we can do without.
    const named = claims?.preferred_username ?? claims?.email ?? claims?.name;
    if (named !== undefined) return { subject, claims };
    return {
      subject,
      claims: await openid.fetchUserInfo(configuration, tokens.access_token, subject).catch(() => ({})),
    };
  }

  private readonly fetch: openid.CustomFetch = async (url, { method, headers, body }) => {
    const trusted = new URL(this.provider.issuer).origin;
    const form = body instanceof URLSearchParams ? body.toString() : undefined;
    const { status, text } = await this.outbound.send({
      url,
      method,
      headers,
      body: form,
      redirects: 0,
      trusted,
    });
    const json = JSON.parse(text) as Record<string, unknown>;
    // Twitch gives a list where RFC 6749 has a string.
    return Response.json(Array.isArray(json.scope) ? { ...json, scope: json.scope.join(' ') } : json, {
      status,
    });
  };

  private refuse(attempt: string, error: unknown): never {
    const { error: code, cause, message } = error as Error & { error?: string };
    const notJson = cause instanceof SyntaxError ? 'its answer is not JSON' : undefined;
    const reason = cause instanceof OutboundError ? cause.message : (code ?? notJson ?? message);
    throw new Refusal(
      'effect_failed',
      `${this.provider.name} could not ${attempt}: ${oneLine(reason, 'no reason given')}`,
    );
  }
}

/** OpenID Connect Core §2: at most 255 ASCII characters. */
const Subject = z.string().regex(/^[ -~]{1,255}$/);

/** A provider on this very machine may do without TLS. */
function relaxationsFor(issuer: string): ((configuration: openid.Configuration) => void)[] {
  return isLoopback(issuer) ? [openid.allowInsecureRequests] : [];
}
