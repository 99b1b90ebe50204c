import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { MINUTE, rateLimited, SECOND } from '@stagedoor/kernel';
import { McpServers } from './mcp-servers';
import { Relay, type Visit } from './relay';
import { Tools } from './tools';

const LOOK_EVERY = SECOND;
const PER_CONNECTION = 16;

/**
 * `subscriptions/listen`. Each stream has a handler of its own, as a handler tells all of its listeners. It looks
 * at its own lists in the database, so it learns of a change, or of its connection's end, on whichever node that was.
 */
@Injectable()
export class ListenStreams {
  private readonly open = new Map<McpHttpHandler, string>();

  constructor(
    private readonly servers: McpServers,
    private readonly tools: Tools,
    private readonly relay: Relay,
  ) {}

  async serve(visit: Visit, through: (handler: McpHttpHandler) => Promise<void>): Promise<void> {
    const { connection } = visit.caller;
    const lists = await this.listsOf(visit);
    if ([...this.open.values()].filter((other) => other === connection).length >= PER_CONNECTION) {
      throw rateLimited(`A connection has at most ${PER_CONNECTION} listening streams.`, MINUTE);
    }
    const handler = createMcpHandler((context) => this.servers.create(context));
    this.open.set(handler, connection);
    // A stream that cannot be watched must not stay open.
    void this.watch(handler, visit, lists)
      .catch(() => undefined)
      .finally(() => handler.close());
    await through(handler).finally(() => this.open.delete(handler));
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.open.keys()].map((handler) => handler.close()));
  }

  private async watch(handler: McpHttpHandler, visit: Visit, first: Lists): Promise<void> {
    for (let before = first; ;) {
      await setTimeout(LOOK_EVERY, undefined, { ref: false });
      if (!this.open.has(handler) || !(await visit.caller.stands())) return;
      const after = await this.listsOf(visit);
      for (const change of ['toolsChanged', 'promptsChanged', 'resourcesChanged'] as const) {
        if (!isDeepStrictEqual(before[change], after[change])) handler.notify[change]();
      }
      before = after;
    }
  }

  private async listsOf(visit: Visit): Promise<Lists> {
    const { prompts, ...resources } = await this.relay.listingsFor(visit.caller, visit.namespace);
    return {
      toolsChanged: await this.tools.list(visit),
      promptsChanged: prompts,
      resourcesChanged: resources,
    };
  }
}

type Lists = Record<'toolsChanged' | 'promptsChanged' | 'resourcesChanged', unknown>;
