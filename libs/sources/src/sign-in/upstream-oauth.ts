import {
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  OAuthError,
  refreshAuthorization,
  startAuthorization,
  type AuthorizationServerMetadata,
  type FetchLike,
  type OAuthClientInformation,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { isLoopback, randomToken, type Outbound } from '@stagedoor/gate';
import { z } from 'zod';
import type { HttpEndpoint } from '../source/endpoint';

/** A source's authorization server, and who we are to it. */
export interface Registration {
  readonly server: string;
  readonly metadata?: AuthorizationServerMetadata;
  readonly clientInformation: OAuthClientInformation;
  readonly resource?: string;
}

export interface Pending extends Registration {
  readonly state: string;
  readonly codeVerifier: string;
  readonly redirectUri: string;
}

const Registered = z.object({
  client_id: z.string(),
  client_secret: z.string().optional(),
  token_endpoint_auth_method: z.string().optional(),
});

/** The SDK's OAuth steps, with every address that the source supplies going through the outbound guard. */
export class UpstreamOAuth {
  constructor(
    private readonly endpoint: HttpEndpoint,
    private readonly outbound: Outbound,
  ) {}

  async begin(redirectUri: string): Promise<{ url: string; pending: Pending }> {
    const { url, client } = this.endpoint;
    const { fetchFn } = this;
    const knock = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"jsonrpc":"2.0","id":0,"method":"ping"}',
    };
    const challenge = extractWWWAuthenticateParams(await fetchFn(url, knock));
    const found = await discoverOAuthServerInfo(url, {
      resourceMetadataUrl: challenge.resourceMetadataUrl,
      fetchFn,
    });
    const { authorizationServerUrl: server, authorizationServerMetadata: metadata, resourceMetadata } = found;
    const resource = resourceMetadata?.resource;
    if (!metadata) throw new Error('it publishes no OAuth metadata, so it may want a header instead');
    // Or a source could have people fetch it tokens for another server.
    if (resource !== undefined && URL.parse(resource)?.origin !== new URL(url).origin)
      throw new Error('its metadata is for another server');
    if (
      !metadata.authorization_endpoint.startsWith('https://') &&
      !isLoopback(metadata.authorization_endpoint)
    ) {
      throw new Error('its sign-in page is not HTTPS');
    }
    if (!client && !metadata.registration_endpoint)
      throw new Error('it registers no clients, so give it an OAuth client under Credentials');

    const scope = challenge.scope ?? resourceMetadata?.scopes_supported?.join(' ');
    const clientMetadata = {
      client_name: 'Stagedoor',
      redirect_uris: [redirectUri],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    };
    const clientInformation = client
      ? { client_id: client.id, client_secret: client.secret }
      : await this.register(metadata.registration_endpoint ?? '', { ...clientMetadata, scope });
    const registration = { server, metadata, clientInformation, resource };
    const state = randomToken();
    const { authorizationUrl, codeVerifier } = await startAuthorization(server, {
      ...optionsOf(registration),
      redirectUrl: redirectUri,
      scope,
      state,
    });
    return { url: authorizationUrl.href, pending: { ...registration, state, codeVerifier, redirectUri } };
  }

  finish(pending: Pending, answer: URLSearchParams): Promise<OAuthTokens> {
    const authorizationCode = answer.get('code');
    if (authorizationCode === null)
      return Promise.reject(new Error(answer.get('error') ?? 'it sent no code'));
    return exchangeAuthorization(pending.server, {
      ...pending,
      ...optionsOf(pending),
      authorizationCode,
      iss: answer.get('iss') ?? undefined,
      fetchFn: this.fetchFn,
    });
  }

  /** Resolves with nothing if the sign-in is over, and rejects if the server only failed for now. */
  refresh(registration: Registration, refreshToken: string): Promise<OAuthTokens | undefined> {
    return refreshAuthorization(registration.server, {
      ...optionsOf(registration),
      refreshToken,
      fetchFn: this.fetchFn,
    }).catch((error: unknown) => {
      if (
        error instanceof OAuthError &&
        ['invalid_grant', 'invalid_client', 'unauthorized_client'].includes(error.code)
      )
        return undefined;
      throw error;
    });
  }

  /** RFC 7591. A metadata document would not do, as most Stagedoors have no address at which it could be fetched. */
  private async register(endpoint: string, metadata: object): Promise<OAuthClientInformation> {
    const headers = { 'content-type': 'application/json' };
    const response = await this.fetchFn(endpoint, {
      method: 'POST',
      headers,
      body: JSON.stringify(metadata),
    });
    const client = response.ok && Registered.safeParse(await response.json().catch(() => undefined)).data;
    if (!client) throw new Error(`it did not register a client (HTTP ${response.status})`);
    return client;
  }

  private readonly fetchFn: FetchLike = async (url, { method = 'GET', headers, body } = {}) => {
    const {
      status,
      text,
      headers: answered,
    } = await this.outbound.send({
      url: url.toString(),
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: typeof body === 'string' || body instanceof URLSearchParams ? body.toString() : undefined,
      trusted: this.endpoint.trusted ? new URL(this.endpoint.url).origin : undefined,
      redirects: method === 'GET' ? 5 : 0,
    });
    const challenge = answered['www-authenticate'];
    return new Response(text || null, {
      status,
      headers: typeof challenge === 'string' ? { 'www-authenticate': challenge } : {},
    });
  };
}

function optionsOf({
  metadata,
  clientInformation,
  resource,
}: Registration): Omit<Registration, 'server' | 'resource'> & { resource?: URL } {
  return { metadata, clientInformation, resource: resource === undefined ? undefined : new URL(resource) };
}
