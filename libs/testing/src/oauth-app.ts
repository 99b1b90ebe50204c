import { createHash, randomBytes } from 'node:crypto';
import { isHighRisk, type GroupName } from '@stagedoor/kernel';
import { PASSWORD, type Json, type Person } from './person';

export interface Tokens {
  readonly access_token: string;
  readonly refresh_token: string;
}

interface Choice {
  readonly groups: string[];
  readonly channels: { id: string; write: boolean; sources?: string[] }[];
}

/** A parameter that is `undefined` is left out. */
type Parameters = Record<string, string | undefined>;

const CALLBACK = 'http://127.0.0.1:33418/callback';

/** An OAuth client whose every request can be bent, to stand in for those that stray from the specifications. */
export class OAuthApp {
  private readonly verifier = randomBytes(32).toString('base64url');

  constructor(
    readonly origin: string,
    readonly id: string,
    readonly redirect = CALLBACK,
  ) {}

  static async register(origin: string, metadata: Json = {}, redirect = CALLBACK): Promise<OAuthApp> {
    const response = await fetch(`${origin}/register`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        client_name: 'Test Assistant',
        redirect_uris: [redirect],
        token_endpoint_auth_method: 'none',
        ...metadata,
      }),
    });
    const answer = (await response.json()) as Json;
    if (response.status !== 201) throw Object.assign(new Error(String(answer.error_description)), answer);
    return new OAuthApp(origin, String(answer.client_id), redirect);
  }

  authorizeUrl(parameters: Parameters = {}): string {
    const query = formOf({
      client_id: this.id,
      redirect_uri: this.redirect,
      response_type: 'code',
      state: 'some state',
      scope: 'read',
      resource: `${this.origin}/mcp`,
      code_challenge: createHash('sha256').update(this.verifier).digest('base64url'),
      code_challenge_method: 'S256',
      ...parameters,
    });
    return `${this.origin}/authorize?${query.toString()}`;
  }

  /** Sends the person's browser to `/authorize`, and returns the id of the consent request. */
  async ask(person: Person, parameters?: Parameters): Promise<string> {
    const response = await person.fetch(this.authorizeUrl(parameters));
    const location = response.headers.get('location') ?? '';
    const request = URL.parse(location)?.searchParams.get('request');
    if (!request)
      throw new Error(`/authorize answered ${response.status}: ${location} ${await response.text()}`);
    return request;
  }

  /** Has the person consent, and returns the address to which their browser comes back. */
  async authorize(person: Person, choice: Choice, parameters?: Parameters): Promise<URL> {
    const request = await this.ask(person, parameters);
    if (isHighRisk(choice.groups as GroupName[])) {
      await person.call('identity_confirm', { request, password: PASSWORD });
    }
    const { redirect } = await person.call('consent_allow', { request, ...choice });
    return new URL((await person.fetch(String(redirect))).headers.get('location') ?? '');
  }

  exchange(callback: URL, parameters: Parameters = {}): Promise<Tokens> {
    return this.token({
      grant_type: 'authorization_code',
      code: callback.searchParams.get('code') ?? '',
      code_verifier: this.verifier,
      redirect_uri: this.redirect,
      ...parameters,
    });
  }

  refresh({ refresh_token }: Tokens, parameters: Parameters = {}): Promise<Tokens> {
    return this.token({ grant_type: 'refresh_token', refresh_token, ...parameters });
  }

  revoke(token: string): Promise<Response> {
    return fetch(`${this.origin}/revoke`, { method: 'POST', body: formOf({ client_id: this.id, token }) });
  }

  private async token(parameters: Parameters): Promise<Tokens> {
    const body = formOf({ client_id: this.id, resource: `${this.origin}/mcp`, ...parameters });
    const response = await fetch(`${this.origin}/token`, { method: 'POST', body });
    const answer = (await response.json()) as Tokens & Json;
    if (!response.ok) throw Object.assign(new Error(String(answer.error_description)), answer);
    return answer;
  }
}

function formOf(parameters: Parameters): URLSearchParams {
  return new URLSearchParams(
    Object.entries(parameters).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
}
