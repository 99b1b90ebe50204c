import {
  Client,
  StreamableHTTPClientTransport,
  type ClientOptions,
  type Tool,
} from '@modelcontextprotocol/client';
import { OAuthApp, type Tokens } from './oauth-app';
import type { Json, Person } from './person';

interface Consent {
  readonly channels: string[];
  readonly groups?: string[];
  readonly write?: boolean;
  readonly name?: string;
  /** Picked in each of the channels, so for one channel alone. */
  readonly sources?: string[];
}

/** Takes a new app through the whole OAuth flow. By default it gets full control of automations. */
export async function connect(person: Person, consent: Consent): Promise<Assistant> {
  const { channels, groups = ['read', 'automations_admin'], write = true, name = 'Test Assistant' } = consent;
  const app = await OAuthApp.register(person.origin, { client_name: name });
  const callback = await app.authorize(person, {
    groups,
    channels: channels.map((id) => ({ id, write, sources: consent.sources })),
  });
  const [newest] = await person.list('connection_list');
  return new Assistant(app, await app.exchange(callback), String(newest?.id));
}

/** An app with tokens, behind the official MCP client. */
export class Assistant {
  private client: Promise<Client> | undefined;

  constructor(
    readonly app: OAuthApp,
    public tokens: Tokens,
    readonly connection = '',
  ) {}

  async refresh(): Promise<void> {
    this.tokens = await this.app.refresh(this.tokens);
    this.client = undefined;
  }

  async tools(): Promise<Tool[]> {
    return (await (await this.connected()).listTools()).tools;
  }

  /** Resolves with the structured result, or rejects with an error that has the refusal's fields. */
  async call(name: string, input: Json = {}): Promise<Json> {
    const result = await (await this.connected()).callTool({ name, arguments: input });
    if (!result.isError) return result.structuredContent as Json;
    const [first] = result.content;
    throw Object.assign(new Error(), JSON.parse(first?.type === 'text' ? first.text : '{}') as Json);
  }

  async list(name: string, input: Json = {}): Promise<Json[]> {
    return (await this.call(name, input)).items as Json[];
  }

  /** A bare request to `/mcp`, as a client of 2025 sends it. */
  post(body: string, headers: Record<string, string> = {}): Promise<Response> {
    return fetch(`${this.app.origin}/mcp`, {
      method: 'POST',
      body,
      headers: {
        authorization: `Bearer ${this.tokens.access_token}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...headers,
      },
    });
  }

  /** The HTTP status with which `/mcp` answers the access token. */
  async status(): Promise<number> {
    const response = await this.post(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }));
    await response.text();
    return response.status;
  }

  private connected(): Promise<Client> {
    return (this.client ??= this.open());
  }

  /** A client of its own, of the new era unless the options say otherwise. */
  async open(
    path = '/mcp',
    options: ClientOptions = { versionNegotiation: { mode: 'auto' } },
  ): Promise<Client> {
    const client = new Client({ name: 'test', version: '1' }, options);
    const requestInit = { headers: { authorization: `Bearer ${this.tokens.access_token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(path, this.app.origin), { requestInit }));
    return client;
  }
}
