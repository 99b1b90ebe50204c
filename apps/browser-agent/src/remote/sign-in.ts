import {
  auth,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/sdk/client/auth.js';
import type {
  OAuthClientInformationMixed,
  OAuthClientMetadata,
  OAuthTokens,
} from '@modelcontextprotocol/sdk/shared/auth.js';
import { StoredEach, type Stored } from '@stagedoor/browser-kit/stored';
import { guardOrigins } from '../tabs/guard';
import { changeSource, type RemoteSetting } from '../sources/settings';

interface Credentials {
  readonly client?: OAuthClientInformationMixed;
  readonly tokens?: OAuthTokens;
}

const credentials = new StoredEach<Credentials, Credentials>('credentials', {});

/** The browser's cookies for a server are the user's, and not the agent's. */
function fetchWithoutCookies(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, credentials: 'omit' });
}

class Keeper implements OAuthClientProvider {
  readonly redirectUrl = chrome.identity.getRedirectURL();
  readonly clientMetadata: OAuthClientMetadata = {
    client_name: chrome.runtime.getManifest().name,
    redirect_uris: [this.redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  };
  /** Where the user would have to go. */
  page: URL | undefined;
  discovery: OAuthDiscoveryState | undefined;
  private verifier = '';

  constructor(private readonly kept: Stored<Credentials>) {}

  state(): string {
    return crypto.randomUUID();
  }

  async clientInformation(): Promise<OAuthClientInformationMixed | undefined> {
    return (await this.kept.read()).client;
  }

  async saveClientInformation(client: OAuthClientInformationMixed): Promise<void> {
    await this.kept.update((before) => ({ ...before, client }));
  }

  async tokens(): Promise<OAuthTokens | undefined> {
    return (await this.kept.read()).tokens;
  }

  async saveTokens(tokens: OAuthTokens): Promise<void> {
    await this.kept.update((before) => ({ ...before, tokens }));
  }

  async invalidateCredentials(scope: string): Promise<void> {
    if (scope === 'all' || scope === 'tokens')
      await this.kept.update(({ client }) => (scope === 'all' ? {} : { client }));
  }

  redirectToAuthorization(page: URL): void {
    this.page = page;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  codeVerifier(): string {
    return this.verifier;
  }

  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    this.discovery = discovery;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.discovery;
  }
}

/** Adds the token, and renews it once if it is refused. It never opens a page: only the user's click does. */
export function fetchAs({ key, url: serverUrl }: RemoteSetting): typeof fetchWithoutCookies {
  const kept = credentials.of(key);
  const send = (
    url: string | URL,
    init: RequestInit | undefined,
    tokens: OAuthTokens | undefined,
  ): Promise<Response> => {
    const headers = new Headers(init?.headers);
    if (tokens) headers.set('Authorization', `Bearer ${tokens.access_token}`);
    return fetchWithoutCookies(url, { ...init, headers });
  };
  return async (url, init) => {
    const { tokens: used } = await kept.read();
    const response = await send(url, init, used);
    if (response.status !== 401) return response;
    // The side panel and the settings both renew, and a refresh token may work only once.
    const renewed = await navigator.locks.request(`renew:${key}`, async () => {
      const { tokens } = await kept.read();
      if (tokens?.refresh_token && tokens.access_token === used?.access_token)
        await auth(new Keeper(kept), {
          serverUrl,
          resourceMetadataUrl: extractWWWAuthenticateParams(response).resourceMetadataUrl,
          fetchFn: fetchWithoutCookies,
        });
      return (await kept.read()).tokens;
    });
    return renewed && renewed.access_token !== used?.access_token ? send(url, init, renewed) : response;
  };
}

/** RFC 6749 §10.12, and RFC 9207 against a mix-up of servers. */
function codeIn(
  callback: URL,
  page: URL,
  { authorizationServerMetadata: server }: OAuthDiscoveryState,
): string {
  const {
    state,
    iss,
    code,
    error,
    error_description: reason,
  } = Object.fromEntries(callback.searchParams) as Partial<Record<string, string>>;
  const mustNameItself =
    iss !== undefined ||
    (server as Record<string, unknown> | undefined)?.authorization_response_iss_parameter_supported === true;
  if (state !== page.searchParams.get('state') || (mustNameItself && iss !== server?.issuer))
    throw new Error('The answer is not from the server that was asked.');
  if (code === undefined)
    throw new Error(`The server did not let the agent in: ${reason ?? error ?? 'it gave no reason'}`);
  return code;
}

export async function signIn({ key, url: serverUrl, transport }: RemoteSetting): Promise<void> {
  const keeper = new Keeper(credentials.of(key));
  const challenge = await fetchWithoutCookies(serverUrl, {
    method: transport === 'sse' ? 'GET' : 'POST',
    signal: AbortSignal.timeout(10_000),
  });
  await challenge.body?.cancel();
  const options = { serverUrl, ...extractWWWAuthenticateParams(challenge), fetchFn: fetchWithoutCookies };
  // A server may have forgotten an old registration, and would say so only on its own page.
  await keeper.invalidateCredentials('all');
  await auth(keeper, options);
  const { page, discovery } = keeper;
  if (!page || !discovery) throw new Error('The server offers no page to sign in on.');

  await guardOrigins([serverUrl, discovery.authorizationServerUrl, page.href]);
  const callback = await chrome.identity.launchWebAuthFlow({ url: page.href, interactive: true });
  await auth(keeper, { ...options, authorizationCode: codeIn(new URL(callback ?? ''), page, discovery) });
  await changeSource(key, { signedInAt: Date.now() });
}

/** Also tells the server, if it has an address for that (RFC 7009). The tokens are forgotten either way. */
export async function signOut({ key, url }: RemoteSetting): Promise<void> {
  const { client, tokens } = await credentials.of(key).read();
  await credentials.of(key).remove();
  await changeSource(key, { signedInAt: undefined });
  if (!client || !tokens) return;
  const { authorizationServerUrl, authorizationServerMetadata: server } = await discoverOAuthServerInfo(url, {
    fetchFn: fetchWithoutCookies,
  });
  const address = server && 'revocation_endpoint' in server ? server.revocation_endpoint : undefined;
  if (typeof address !== 'string' || Reflect.get(tokens, 'issuer') !== authorizationServerUrl) return;
  const body = new URLSearchParams({
    token: tokens.refresh_token ?? tokens.access_token,
    client_id: client.client_id,
  });
  await fetchWithoutCookies(address, { method: 'POST', body });
}
