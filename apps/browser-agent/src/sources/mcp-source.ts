import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CallToolResultSchema,
  ListToolsResultSchema,
  ToolSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { jsonSchemaValidator, messageOf, within } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { Observable } from './observable';
import { Obstacle, OFF, type Offer, type Source, type Status } from './source';

const [TO_OPEN, TO_CALL] = [10_000, 120_000];
const [MOST_TOOLS, MOST_PAGES] = [1024, 50];

const Listing = ListToolsResultSchema.extend({
  tools: z.array(z.looseObject({ inputSchema: z.unknown().optional() })),
});

/** Some leave the schema out, or empty, where there is no input. One that is malformed costs no other its place. */
function toolsIn({ tools }: z.output<typeof Listing>): Tool[] {
  return tools.flatMap(
    (tool) =>
      ToolSchema.safeParse({ ...tool, inputSchema: { type: 'object', ...(tool.inputSchema as object) } })
        .data ?? [],
  );
}

export interface Dialled {
  readonly transport: Transport;
  readonly name: string;
  readonly nameOf: (tool: string) => string;
}

/** How one kind of MCP server is reached. */
export interface Line {
  /** Throws an `Obstacle` if it knows of one. */
  dial(): Promise<Dialled>;
  /** What a failed request says about the whole source, if anything. */
  obstacleIn?(error: unknown): Obstacle | undefined;
  /** Whether an error means that the session is lost, although its transport would go on. */
  isDrop?(error: Error): boolean;
  readonly aimOf?: Offer['aimOf'];
  /** By default, unless the tool says that it only reads. */
  changes?(tool: Tool, input: Record<string, unknown>): boolean;
}

interface Session extends Dialled {
  readonly client: Client;
}

/** A source behind an MCP client. A connection that drops is routine: the tools stay, and the next call makes a new one. */
export class McpSource implements Source {
  readonly status = new Observable(OFF);
  private session: Promise<Session> | undefined;
  /** Moves when it is closed, so that what was under way then changes nothing. */
  private epoch = 0;

  constructor(
    private readonly key: string,
    private readonly line: Line,
  ) {}

  async check(): Promise<void> {
    if (this.status.get().state === 'off') this.status.set({ state: 'connecting', offers: [] });
    await this.refresh();
    if (!this.session && this.status.get().state !== 'off') await this.connected().catch(() => undefined);
  }

  async refresh(): Promise<void> {
    const { session } = this;
    try {
      const status = session && (await this.listing(await session));
      if (status && this.session === session) this.status.set(status);
    } catch (error) {
      if (this.session !== session) return;
      // Perhaps only its session is gone. If not, a new attempt says what is wrong.
      this.hangUp(session);
      const obstacle = this.line.obstacleIn?.(error);
      if (obstacle) this.status.set({ ...obstacle.status, offers: [] });
      else await this.connected().catch(() => undefined);
    }
  }

  close(): void {
    this.epoch++;
    this.hangUp(this.session);
    this.status.set(OFF);
  }

  /** Callers share one attempt. */
  private connected(): Promise<Session> {
    if (this.session) return this.session;
    const { epoch } = this;
    const session: Promise<Session> = this.open(() => {
      if (this.session === session) this.session = undefined;
    }).then(
      ([opened, status]) => {
        if (epoch === this.epoch) this.status.set(status);
        return opened;
      },
      (error: unknown) => {
        const obstacle = error instanceof Obstacle ? error : this.line.obstacleIn?.(error);
        if (epoch === this.epoch)
          this.status.set({
            state: 'error',
            detail: obstacle ? undefined : messageOf(error).slice(0, 500),
            ...obstacle?.status,
            offers: [],
          });
        if (this.session === session) this.session = undefined;
        throw obstacle ?? error;
      },
    );
    return (this.session = session);
  }

  private async open(onDrop: () => void): Promise<[Session, Status]> {
    const dialled = await this.line.dial();
    const client = new Client(
      { name: 'stagedoor-agent', version: chrome.runtime.getManifest().version },
      { jsonSchemaValidator },
    );
    try {
      await within(TO_OPEN, client.connect(dialled.transport));
      const session = { ...dialled, client };
      const status = await this.listing(session);
      client.onclose = onDrop;
      client.onerror = (error) => {
        if (this.line.isDrop?.(error)) void client.close();
      };
      return [session, status];
    } catch (error) {
      void client.close();
      throw error;
    }
  }

  private hangUp(session: Promise<Session> | undefined): void {
    if (this.session === session) this.session = undefined;
    session?.then(({ client }) => client.close()).catch(() => undefined);
  }

  private async listing({ client, name, nameOf }: Session): Promise<Status> {
    const tools: Tool[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages === 0 || (cursor && pages < MOST_PAGES && tools.length < MOST_TOOLS); pages++) {
      const page = await client.request({ method: 'tools/list', params: { cursor } }, Listing, {
        timeout: TO_OPEN,
      });
      tools.push(...toolsIn(page).slice(0, MOST_TOOLS - tools.length));
      cursor = page.nextCursor;
    }
    const offers = tools.map((tool): Offer => ({
      name: nameOf(tool.name),
      tool,
      from: name,
      scope: this.key,
      aimOf: this.line.aimOf,
      changes: (input) => this.line.changes?.(tool, input) ?? tool.annotations?.readOnlyHint !== true,
      call: (input, signal) => this.call(tool.name, input, signal),
    }));
    return { state: 'connected', name, offers };
  }

  /** Never sent twice, as a write may have been applied. */
  private async call(
    name: string,
    input: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const { client } = await within(3 * TO_OPEN, this.connected(), signal);
    // The SDK would go on listening to the turn's signal, and cancel this request long after its end.
    const own = new AbortController();
    const cancel = (): void => {
      own.abort('The user pressed Stop.');
    };
    signal.throwIfAborted();
    signal.addEventListener('abort', cancel);
    try {
      return await client.request(
        { method: 'tools/call', params: { name, arguments: input } },
        CallToolResultSchema,
        { signal: own.signal, timeout: TO_CALL },
      );
    } catch (error) {
      if (!signal.aborted) await this.refresh();
      throw (
        this.line.obstacleIn?.(error) ??
        new Error(`${messageOf(error)} (If the tool changes something, it may have done so.)`)
      );
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }
}
