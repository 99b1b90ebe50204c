import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, ProtocolErrorCode, type McpHttpHandler } from '@modelcontextprotocol/server';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { notFound, Refusal, REFUSAL_STATUS } from '@stagedoor/kernel';
import cors from 'cors';
import { z } from 'zod';
import { AppCallers } from '../calls/caller';
import { Mishaps } from '../health/mishaps';
import { readJson } from '../http/body';
import { isLoopback, originAsAsked } from '../http/origins';
import { asRefusal } from '../http/problem';
import { requestIdOf } from '../http/request-id';
import { Crowd } from '../limits/crowd';
import { Settings } from '../settings';
import { ListenStreams } from './listen-streams';
import { McpServers, SERVER_ERROR } from './mcp-servers';
import { asPlainCall, PlainCalls } from './plain-calls';
import { Relay } from './relay';
import { Tools } from './tools';
import { UnderWay } from './under-way';

/** Stagedoor Agent's, which follows from the key in its manifest. It needs a token like any other app. */
const AGENT_ORIGIN = 'chrome-extension://mofclehakhnjlnellhcnfncjiijpbgen';

const BATCH = 100;
/** A stream has a limit of its own, and a cancellation makes room. */
const NEEDS_NO_PLACE: unknown[] = ['subscriptions/listen', 'notifications/cancelled'];
const PATH = /^\/mcp(?:\/(\w+))?\/?(?:\?|$)/;

const allowBrowsers = cors({
  exposedHeaders: ['WWW-Authenticate', 'Retry-After'],
  methods: ['GET', 'POST', 'DELETE'],
});

const Cancellation = z.object({ params: z.object({ requestId: z.union([z.string(), z.number()]) }) });

/** `/mcp` and `/mcp/NAMESPACE`, for both protocol eras and without sessions. They come ahead of Express, for speed. */
@Injectable()
export class McpEndpoint implements OnModuleDestroy {
  private readonly handler: McpHttpHandler = createMcpHandler((context) => this.servers.create(context));

  constructor(
    private readonly servers: McpServers,
    private readonly plainCalls: PlainCalls,
    private readonly underWay: UnderWay,
    private readonly streams: ListenStreams,
    private readonly tools: Tools,
    private readonly relay: Relay,
    private readonly callers: AppCallers,
    private readonly crowd: Crowd,
    private readonly mishaps: Mishaps,
    private readonly settings: Settings,
  ) {}

  onModuleDestroy(): Promise<void> {
    return this.handler.close();
  }

  /** Says whether the request is one of its own, which it then answers. */
  takes(request: IncomingMessage, response: ServerResponse): boolean {
    const match = PATH.exec(request.url ?? '');
    if (!match) return false;
    const handle = (): void => {
      this.handle(request, response, match[1]).catch(async (error: unknown) => {
        const refusal = asRefusal(error, requestIdOf(response));
        if (refusal.code === 'origin_not_allowed')
          await this.mishaps.noteSignIn(request.headers['user-agent'], 'address', refusal.message);
        sendError(response, refusal);
      });
    };
    if (request.headers.origin === undefined) handle();
    else allowBrowsers(request, response, handle);
    return true;
  }

  private async handle(
    request: IncomingMessage,
    response: ServerResponse,
    namespace: string | undefined,
  ): Promise<void> {
    const origin = this.checkOrigins(request);

    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const caller = token === undefined ? undefined : await this.callers.find(token);
    if (caller) this.crowd.admitBody(caller.connection, request, response);
    const body = caller && (await readJson(request, response));
    const method = (body as { method?: unknown } | null | undefined)?.method;
    const messages = Array.isArray(body) ? body.length : 1;
    if (messages > BATCH) throw new Refusal('too_large', `A batch has at most ${BATCH} messages.`);
    if (caller && !NEEDS_NO_PLACE.includes(method)) this.crowd.enter(caller.connection, response, messages);
    // A call is fenced by its own record, which saves it this trip to the database.
    if (token === undefined || !caller || (method !== 'tools/call' && !(await caller.stands()))) {
      challenge(response, origin, namespace, token !== undefined);
      return;
    }
    if (namespace !== undefined && !(await this.relay.exists(namespace))) throw notFound('source');
    const visit = { caller, namespace, requestId: requestIdOf(response) };
    const call = asPlainCall(request, body);
    if (call) return this.plainCalls.answer(call, visit, response);

    await this.tools.recordMalformed(body, caller);
    const cancelled = method === 'notifications/cancelled' ? Cancellation.safeParse(body).data : undefined;
    if (cancelled) this.underWay.cancel(caller, cancelled.params.requestId);

    const auth = { token, clientId: '', scopes: [], extra: visit };
    const through = (handler: McpHttpHandler): Promise<void> =>
      toNodeHandler(handler)(Object.assign(request, { auth }), response, body);
    await (method === 'subscriptions/listen' ? this.streams.serve(visit, through) : through(this.handler));
  }

  /** Both checks are against DNS rebinding. */
  private checkOrigins(request: IncomingMessage): string {
    const { publicUrl, allowOrigins } = this.settings;
    const asked = originAsAsked(request, this.settings);
    if (asked === undefined)
      throw new Refusal(
        'origin_not_allowed',
        `The Host header must match PUBLIC_URL, which is ${publicUrl}.`,
      );
    const { origin } = request.headers;
    if (
      origin !== undefined &&
      origin !== publicUrl &&
      origin !== AGENT_ORIGIN &&
      !isLoopback(origin) &&
      !allowOrigins.includes(origin)
    ) {
      throw new Refusal('origin_not_allowed', 'This Origin is not among STAGEDOOR_ALLOW_ORIGINS.');
    }
    return asked;
  }
}

/** RFC 6750 §3.1: a request that sent no token is told no error code. */
function challenge(
  response: ServerResponse,
  origin: string,
  namespace: string | undefined,
  sentToken: boolean,
): void {
  const [path, scope] =
    namespace === undefined ? ['mcp', 'read'] : [`mcp/${namespace}`, 'sources_read sources_write'];
  const parameters = [
    ...(sentToken ? ['error="invalid_token"'] : []),
    `resource_metadata="${origin}/.well-known/oauth-protected-resource/${path}"`,
    `scope="${scope}"`,
  ];
  response.setHeader('WWW-Authenticate', `Bearer ${parameters.join(', ')}`);
  const message = sentToken
    ? 'The access token has expired, or its connection has ended. Refresh it, or sign in again.'
    : 'Sign in with OAuth first.';
  sendError(response, new Refusal('sign_in_required', message));
}

function sendError(response: ServerResponse, { code, message, remedy }: Refusal): void {
  const number = code === 'invalid_input' ? ProtocolErrorCode.ParseError : SERVER_ERROR;
  if (response.headersSent) response.destroy();
  else {
    const body = JSON.stringify({
      jsonrpc: '2.0',
      id: null,
      error: { code: number, message, data: { code } },
    });
    if (remedy.retryAfterSeconds !== undefined) response.setHeader('Retry-After', remedy.retryAfterSeconds);
    response.writeHead(REFUSAL_STATUS[code], { 'Content-Type': 'application/json' }).end(body);
  }
}
