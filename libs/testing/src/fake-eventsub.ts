import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Json } from './person';

interface Subscription extends Json {
  readonly id: string;
  readonly type: string;
  readonly account: string;
  readonly transport: { session_id: string };
}

/** Twitch's EventSub over WebSocket. A subscription lives as long as its session. */
export class FakeEventSub {
  private readonly sessions = new Map<string, WebSocket>();
  private subscriptions: Subscription[] = [];

  constructor(private readonly http: Server) {
    new WebSocketServer({ server: http }).on('connection', (socket, request) => {
      const id = String(request.url).split('?session=')[1] ?? randomUUID();
      this.sessions.set(id, socket);
      socket.on('close', () => {
        if (this.sessions.get(id) === socket)
          this.subscriptions = this.subscriptions.filter(({ transport }) => transport.session_id !== id);
      });
      send(socket, 'session_welcome', {
        session: { id, status: 'connected', keepalive_timeout_seconds: 600 },
      });
    });
  }

  subscribe(account: string, request: Json): Json {
    const subscription = {
      ...request,
      id: randomUUID(),
      account,
      status: 'enabled',
      cost: 0,
      created_at: new Date(),
    };
    this.subscriptions.push(subscription as unknown as Subscription);
    return subscription;
  }

  of(account: string): Subscription[] {
    return this.subscriptions.filter((one) => one.account === account);
  }

  notify(account: string, type: string, event: Json, id: string = randomUUID()): void {
    const subscriptions = this.of(account).filter((one) => one.type === type);
    if (subscriptions.length === 0) throw new Error(`${account} has no subscription to ${type}.`);
    for (const subscription of subscriptions)
      send(this.sessions.get(subscription.transport.session_id), 'notification', { subscription, event }, id);
  }

  /** A viewer's message, with only the fields that we read. */
  chat(account: string, text: string, details: Json = {}, delivery?: string): void {
    const message = {
      message_id: randomUUID(),
      chatter_user_id: '42',
      chatter_user_login: 'viewer',
      chatter_user_name: 'Viewer',
      message: { text },
      badges: [],
    };
    this.notify(
      account,
      'channel.chat.message',
      { ...message, source_broadcaster_user_id: null, ...details },
      delivery,
    );
  }

  drop(account: string): void {
    this.socketOf(account)?.terminate();
  }

  askToMove(account: string): WebSocket | undefined {
    const id = this.of(account)[0]?.transport.session_id ?? '';
    const reconnect_url = `ws://127.0.0.1:${(this.http.address() as AddressInfo).port}/ws?session=${id}`;
    send(this.socketOf(account), 'session_reconnect', {
      session: { id, status: 'reconnecting', reconnect_url },
    });
    return this.socketOf(account);
  }

  revoke(account: string, status: string): void {
    send(this.socketOf(account), 'revocation', { subscription: { ...this.of(account).at(-1), status } });
  }

  private socketOf(account: string): WebSocket | undefined {
    return this.sessions.get(this.of(account)[0]?.transport.session_id ?? '');
  }
}

function send(
  socket: WebSocket | undefined,
  message_type: string,
  payload: Json,
  message_id: string = randomUUID(),
): void {
  socket?.send(
    JSON.stringify({
      metadata: { message_id, message_type, message_timestamp: new Date(Date.now()) },
      payload,
    }),
  );
}
