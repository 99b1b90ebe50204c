import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import type { Json } from './person';

type Handler = (params: Json, context: ServerContext) => unknown;

const say = (text: string): Json => ({ content: [{ type: 'text', text }], structuredContent: { text } });

/** An MCP server on loopback, of the SDK's making. The old era has sessions, and the new one serves only itself. */
export class Upstream {
  tools: unknown[] = [{ name: 'echo', description: 'Says it back.', inputSchema: { type: 'object' } }];
  pageSize = Infinity;
  /** What each tool does. Any other answers with its own name and the argument `text`. */
  readonly calls: Record<string, Handler | undefined> = {};
  readonly methods: Record<string, Handler | undefined> = {};
  /** Sees each request first, and says whether it has dealt with it. */
  intercept?: (request: IncomingMessage, response: ServerResponse, body: Json | undefined) => boolean;
  readonly requests: { headers: IncomingHttpHeaders; body: Json | undefined }[] = [];
  readonly sessions = new Map<string, { transport: NodeStreamableHTTPServerTransport; product: McpServer }>();
  private readonly modern = createMcpHandler(() => this.product(), {
    legacy: 'reject',
    maxRequestBodySize: 2 ** 24,
  });
  private readonly http = createServer(
    (request, response) => void this.serve(request, response).catch(() => response.destroy()),
  );
  private port = 0;

  private constructor(public era: 'old' | 'new') {}

  static start(era: 'old' | 'new' = 'old'): Promise<Upstream> {
    return new Upstream(era).resume();
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}/mcp`;
  }

  sent(method: string): Json[] {
    return this.requests.flatMap(({ body }) => (body?.method === method ? [body] : []));
  }

  /** Tells those who listen that the tools have changed. */
  announce(): void {
    this.modern.notify.toolsChanged();
    for (const { product } of this.sessions.values())
      product.server.sendToolListChanged().catch(() => undefined);
  }

  /** Goes down, and forgets its sessions. */
  async stop(): Promise<void> {
    const closed = once(this.http.close(), 'close');
    this.http.closeAllConnections();
    this.sessions.clear();
    await closed;
  }

  async resume(): Promise<this> {
    await once(this.http.listen(this.port, '127.0.0.1').unref(), 'listening');
    this.port = (this.http.address() as AddressInfo).port;
    return this;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body =
      request.headers['content-type'] === 'application/json' && request.method === 'POST'
        ? ((await json(request)) as Json)
        : undefined;
    this.requests.push({ headers: request.headers, body });
    if (this.intercept?.(request, response, body)) return;
    if (this.era === 'new') return toNodeHandler(this.modern)(request, response, body);

    if (body?.method === 'initialize') {
      const [id, product] = [randomUUID(), this.product()];
      const transport = new NodeStreamableHTTPServerTransport({
        sessionIdGenerator: () => id,
        onsessionclosed: () => void this.sessions.delete(id),
      });
      this.sessions.set(id, { transport, product });
      await product.connect(transport);
      return transport.handleRequest(request, response, body);
    }
    const id = request.headers['mcp-session-id'];
    const session = this.sessions.get(String(id));
    if (session) await session.transport.handleRequest(request, response, body);
    else response.writeHead(id === undefined ? 400 : 404).end();
  }

  private product(): McpServer {
    const product = new McpServer({ name: 'upstream', version: '1' }, { capabilities: { logging: {} } });
    product.server.registerCapabilities({
      tools: { listChanged: true },
      prompts: {},
      resources: {},
      completions: {},
    });
    const methods: Record<string, Handler | undefined> = {
      'tools/list': ({ cursor = 0 }) => {
        const end = Number(cursor) + this.pageSize;
        return {
          tools: this.tools.slice(Number(cursor), end),
          ...(end < this.tools.length && { nextCursor: String(end) }),
        };
      },
      'tools/call': ({ name, arguments: input = {} }, context) =>
        this.calls[String(name)]?.(input as Json, context) ??
        say(`${String(name)} ${JSON.stringify((input as Json).text ?? '')}`),
      ...this.methods,
    };
    for (const [method, handle] of Object.entries(methods)) {
      product.server.setRequestHandler(
        method as 'ping',
        ({ params }, context) => handle?.(params ?? {}, context) as Json,
      );
    }
    return product;
  }
}
