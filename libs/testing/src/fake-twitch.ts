import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { FakeEventSub } from './fake-eventsub';
import type { Json, Person } from './person';

export const TWITCH_APP = { clientId: 'client-id', clientSecret: 'marker-twitch-secret' };

interface TwitchRequest {
  readonly method: string;
  /** As at Twitch, without the prefix that twurple gives it here. */
  readonly path: string;
  readonly query: Record<string, string>;
  readonly body: Json | undefined;
  readonly account: string | undefined;
}

type Reply = [status: number, body?: unknown, headers?: Record<string, string>];
type Route = (request: TwitchRequest) => Reply | 'break' | Promise<Reply>;

const SCOPES =
  'user:read:chat user:write:chat moderator:manage:banned_users moderator:manage:chat_messages moderator:read:followers channel:read:subscriptions bits:read';

/** Twitch on loopback, for twurple's TWURPLE_MOCK_API_PORT. A code is the id of the account that it signs in as. */
export class FakeTwitch {
  readonly requests: TwitchRequest[] = [];
  readonly bans: Json[] = [];
  stream: Json | undefined;
  private readonly http = createServer((request, response) => void this.serve(request, response));
  readonly events = new FakeEventSub(this.http);
  /** The account behind each token that works. */
  private readonly tokens = new Map<string, string>();
  private readonly surprises: { call: string; route: Route }[] = [];

  static async start(): Promise<FakeTwitch> {
    const twitch = new FakeTwitch();
    await once(twitch.http.listen(0, '127.0.0.1').unref(), 'listening');
    return twitch;
  }

  get env(): Record<string, string> {
    return { TWURPLE_MOCK_API_PORT: String((this.http.address() as AddressInfo).port) };
  }

  /** As the dashboard does it, with the part at Twitch left out. */
  async connect(owner: Person, channel: string, account: string): Promise<void> {
    const state = new URL(
      String((await owner.call('platform_twitch_begin', { channel })).url),
    ).searchParams.get('state');
    await owner.call('platform_twitch_finish', { channel, code: account, state });
  }

  /** Has the next such call, as in `POST /chat/messages`, answered otherwise. */
  surprise(call: string, route: Route): void {
    this.surprises.push({ call, route });
  }

  sent(call: string, account: string): TwitchRequest[] {
    return this.requests.filter((one) => `${one.method} ${one.path}` === call && one.account === account);
  }

  /** Ends an account's access tokens or, as when it revokes the app, all of its tokens. */
  forget(account: string, kind: 'access' | '' = ''): void {
    for (const [token, holder] of this.tokens)
      if (holder === account && token.includes(kind)) this.tokens.delete(token);
  }

  private readonly routes: Record<string, Route | undefined> = {
    'POST /oauth2/token': ({ query: { grant_type, client_secret, code, refresh_token = '' } }) => {
      if (client_secret !== TWITCH_APP.clientSecret) return [403, { message: 'invalid client secret' }];
      const account = grant_type === 'client_credentials' ? 'app' : (code ?? this.tokens.get(refresh_token));
      if (account === undefined) return [400, { message: 'Invalid refresh token' }];
      this.tokens.delete(refresh_token);
      const pair = {
        access_token: `marker-access-${randomUUID()}`,
        refresh_token: `marker-refresh-${randomUUID()}`,
      };
      for (const token of Object.values(pair)) this.tokens.set(token, account);
      return [200, { ...pair, expires_in: 14_400, scope: SCOPES.split(' '), token_type: 'bearer' }];
    },
    'POST /oauth2/revoke': () => [200, {}],
    'GET /oauth2/validate': ({ account }) => [
      200,
      {
        client_id: TWITCH_APP.clientId,
        login: 'streamer',
        user_id: account,
        scopes: SCOPES.split(' '),
        expires_in: 14_400,
      },
    ],
    'POST /eventsub/subscriptions': ({ body = {}, account = '' }) => [
      202,
      { data: [this.events.subscribe(account, body)], total: 1, total_cost: 0, max_total_cost: 10 },
    ],
    'DELETE /eventsub/subscriptions': () => [204],
    'POST /chat/messages': () => [200, { data: [{ message_id: randomUUID(), is_sent: true }] }],
    'DELETE /moderation/chat': () => [204],
    'POST /moderation/bans': () => [200, { data: [] }],
    'DELETE /moderation/bans': () => [204],
    'GET /moderation/banned': ({ query: { after = '0', first = '20' } }) => {
      const end = Number(after) + Number(first);
      return [
        200,
        {
          data: this.bans.slice(Number(after), end),
          pagination: end < this.bans.length ? { cursor: String(end) } : {},
        },
      ];
    },
    'GET /users': ({ query: { login } }) => [
      200,
      { data: login === 'lurker' ? [{ id: '77', login, display_name: 'Lurker' }] : [] },
    ],
    'GET /streams': () => [200, { data: this.stream ? [this.stream] : [], pagination: {} }],
  };

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(incoming.url ?? '', 'http://localhost');
    const sent = await text(incoming);
    const request = {
      method: incoming.method ?? '',
      path: pathname.replace(/^\/mock/, '').replace(/^\/auth/, '/oauth2'),
      query: Object.fromEntries(searchParams),
      body: sent === '' ? undefined : (JSON.parse(sent) as Json),
      account: this.tokens.get(incoming.headers.authorization?.split(' ')[1] ?? ''),
    };
    this.requests.push(request);
    const call = `${request.method} ${request.path}`;
    const admitted = request.account !== undefined || call.startsWith('POST /oauth2');
    const surprise = this.surprises.findIndex((one) => one.call === call);
    const route =
      surprise >= 0 && admitted ? this.surprises.splice(surprise, 1)[0]?.route : this.routes[call];
    const reply: Reply | 'break' = admitted
      ? ((await route?.(request)) ?? [404])
      : [401, { message: 'Invalid OAuth token' }];
    if (reply === 'break') {
      response.destroy();
      return;
    }
    const [status, body, headers] = reply;
    // Without these, twurple holds its next requests back for good.
    const limits = {
      'Ratelimit-Limit': '800',
      'Ratelimit-Remaining': '799',
      'Ratelimit-Reset': String(Math.ceil(Date.now() / 1000)),
    };
    response
      .writeHead(status, { 'Content-Type': 'application/json', ...limits, ...headers })
      .end(JSON.stringify(body));
  }
}
