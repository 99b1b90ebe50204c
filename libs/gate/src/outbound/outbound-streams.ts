import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { SECOND } from '@stagedoor/kernel';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { Settings } from '../settings';
import { filterFor, OutboundError } from './outbound';

/** A socket is dropped before most servers would drop it, so that a request seldom meets one that is closing. */
const KEEP_ALIVE = { keepAlive: true, timeout: 4 * SECOND };

/** Ends the requests that it was given to. An `AbortController` for each would cost a tenth of a call. */
export class Abort {
  aborted = false;
  private readonly requests = new Set<ClientRequest>();

  add(request: ClientRequest): void {
    this.requests.add(request.once('close', () => this.requests.delete(request)));
    if (this.aborted) this.now();
  }

  now(): void {
    this.aborted = true;
    for (const request of this.requests) request.destroy();
  }
}

interface StreamRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string;
  /** An origin that an admin entered, which may be private. */
  readonly trusted?: string;
  readonly abort: Abort;
}

/** The way out for many requests to one server, with answers that stream. The caller bounds their time and size. */
@Injectable()
export class OutboundStreams implements OnModuleDestroy {
  private readonly open = { http: new http.Agent(KEEP_ALIVE), https: new https.Agent(KEEP_ALIVE) };
  private readonly guarded: typeof this.open;

  constructor({ allowHosts }: Settings) {
    const options = { ...KEEP_ALIVE, ...filterFor(allowHosts) };
    this.guarded = {
      http: new RequestFilteringHttpAgent(options),
      https: new RequestFilteringHttpsAgent(options),
    };
  }

  onModuleDestroy(): void {
    for (const agent of [this.open, this.guarded].flatMap((agents) => [agents.http, agents.https]))
      agent.destroy();
  }

  /** It follows one 307 or 308 within the origin, as from /mcp to /mcp/. Credentials go nowhere else. */
  async send(request: StreamRequest): Promise<IncomingMessage> {
    const response = await this.exchange(request);
    const { statusCode, headers } = response;
    const url =
      (statusCode === 307 || statusCode === 308) && URL.parse(headers.location ?? '', request.url.href);
    if (!url || url.origin !== request.url.origin) return response;
    response.destroy();
    return this.exchange({ ...request, url });
  }

  private exchange({ url, method, headers, body, trusted, abort }: StreamRequest): Promise<IncomingMessage> {
    const agents = url.origin === trusted ? this.open : this.guarded;
    const [scheme, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http];
    return new Promise((resolve, reject) => {
      const request = scheme.request(url, { method, headers, agent }, resolve);
      request.on('error', (error: NodeJS.ErrnoException) => {
        const { code = 'no reason given', syscall } = error;
        const unsent =
          syscall === 'connect' ||
          syscall === 'getaddrinfo' ||
          error instanceof AggregateError ||
          /CERT|TLS|SSL|SIGNATURE|EPROTO/.test(code);
        const message = unsent
          ? `${url.host} could not be reached (${code}).`
          : `The connection to ${url.host} broke off (${code}).`;
        reject(error instanceof OutboundError ? error : new OutboundError(message, !unsent));
      });
      abort.add(request.end(body));
    });
  }
}
