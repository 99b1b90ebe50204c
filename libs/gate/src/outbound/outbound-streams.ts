import { EventEmitter } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Agent, buildConnector } from 'undici';
import { Settings } from '../settings';
import { OutboundError } from './outbound-error';
import { socketGuard, type SocketGuard } from './socket-guard';

/** Ends the requests that it was given to. An `AbortController` for each would cost a tenth of a call. */
export class Abort extends EventEmitter {
  aborted = false;

  now(): void {
    this.aborted = true;
    this.emit('abort');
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

export type StreamResponse = Readable & { statusCode: number; headers: IncomingHttpHeaders };

/** The way out for many requests to one server, with answers that stream. The caller bounds their time and size. */
@Injectable()
export class OutboundStreams implements OnModuleDestroy {
  private readonly open: Agent;
  private readonly guarded: Agent;

  constructor({ allowHosts }: Settings) {
    this.open = agentWith(socketGuard('anywhere'));
    this.guarded = agentWith(socketGuard(allowHosts));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.open.destroy(), this.guarded.destroy()]);
  }

  /** It follows one 307 or 308 within the origin, as from /mcp to /mcp/. Credentials go nowhere else. */
  async send(request: StreamRequest): Promise<StreamResponse> {
    const response = await this.exchange(request);
    const { statusCode, headers } = response;
    const url =
      (statusCode === 307 || statusCode === 308) && URL.parse(headers.location ?? '', request.url.href);
    if (!url || url.origin !== request.url.origin) return response;
    response.destroy();
    return this.exchange({ ...request, url });
  }

  private async exchange({
    url,
    method,
    headers,
    body,
    trusted,
    abort,
  }: StreamRequest): Promise<StreamResponse> {
    const { origin, pathname, search } = url;
    const agent = origin === trusted ? this.open : this.guarded;
    try {
      const answer = await agent.request({
        origin,
        path: pathname + search,
        method,
        headers,
        body,
        signal: abort,
      });
      // Whoever reads it hears of a fault. One that is dropped unread has none worth hearing.
      answer.body.on('error', () => undefined);
      return Object.assign(answer.body, { statusCode: answer.statusCode, headers: answer.headers });
    } catch (error) {
      if (error instanceof OutboundError) throw error;
      throw new OutboundError(`The connection to ${url.host} broke off (${codeOf(error)}).`, true);
    }
  }
}

/** A fault in connecting is told apart here, as only then has the request surely not arrived. */
function agentWith({ check, lookup }: SocketGuard): Agent {
  const connect = buildConnector({ lookup });
  return new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(options, done) {
      const refusal = check(options.hostname);
      if (refusal) {
        done(refusal, null);
        return;
      }
      connect(options, (error, socket) => {
        if (!error) done(null, socket);
        else if (error instanceof OutboundError) done(error, null);
        else
          done(
            new OutboundError(`${options.host ?? ''} could not be reached (${codeOf(error)}).`, false),
            null,
          );
      });
    },
  });
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? 'no reason given';
}
