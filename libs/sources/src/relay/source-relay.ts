import {
  isInputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequest,
  type CallToolResult,
  type CompleteRequest,
  type CompleteResult,
  type GetPromptRequest,
  type GetPromptResult,
  type ReadResourceRequest,
  type ReadResourceResult,
  type Tool,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Gate, type AppCaller, type Exchange, type Listings, type Relay } from '@stagedoor/gate';
import { Journal, type Work } from '@stagedoor/journal';
import { checkRights, demandOf, Refusal, REFUSAL_STATUS, type Authority } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { viewerOf } from '../source/dialler';
import { InspectionRow, NO_LISTINGS } from '../source/inspection';
import { Inspector } from '../source/inspector';
import { liveTools, sources, type Pin, type Source } from '../source/source';
import { Routes } from './routes';
import { Shelf, type Place, type Stock } from './shelf';
import { guardFor, SourceCalls, toolErrand } from './source-calls';

@Injectable()
export class SourceRelay implements Relay {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly gate: Gate,
    private readonly routes: Routes,
    private readonly calls: SourceCalls,
    private readonly inspector: Inspector,
  ) {}

  async exists(namespace: string): Promise<boolean> {
    return (await this.routes.toNamespace(namespace)) !== undefined;
  }

  async toolsFor(work: Work, authority: Authority, namespace?: string): Promise<Tool[]> {
    return (await pickedBy(work, authority, namespace)).flatMap(({ id, source }) =>
      liveTools(source)
        .filter(({ class: kind }) => !checkRights(authority, demandOf(guardFor(id, kind), source.channel)))
        .map(({ pin }) => (namespace === undefined ? { ...pin.tool, name: pin.exposedAs } : pin.tool)),
    );
  }

  async listingsFor(caller: AppCaller, namespace?: string): Promise<Listings> {
    const stocks = await this.stocksOf(caller, namespace, true);
    return namespace === undefined ? new Shelf(stocks).listings : (stocks[0]?.listings ?? NO_LISTINGS);
  }

  freshen(caller: AppCaller): void {
    const look = async (work: Work): Promise<void> => {
      const [authority = { seats: [] }] = await caller.identify(work);
      for (const { id, source } of await pickedBy(work, authority))
        this.inspector.soon(id, viewerOf(source, work.origin.person ?? '') || undefined);
    };
    // The listing that asked for this meets the same fault, and reports it.
    this.journal.glance(look).catch(() => undefined);
  }

  async inputSchemaOf(tool: string, namespace?: string): Promise<Tool['inputSchema'] | undefined> {
    return (await this.routes.toTool(tool, namespace))?.pin.tool.inputSchema;
  }

  async callTool(params: CallToolRequest['params'], exchange: Exchange): Promise<CallToolResult | undefined> {
    const route = await this.routes.toTool(params.name, exchange.namespace);
    try {
      return route && (await this.callAt(route, params.arguments, exchange));
    } catch (error) {
      if (!(error instanceof Refusal) || REFUSAL_STATUS[error.code] >= 500) throw error;
      // Another node may have given the name to a new source, which this one has only learnt from the fence.
      const fresh = await this.routes.toTool(params.name, exchange.namespace);
      if (!fresh || fresh.id === route?.id) throw error;
      return this.callAt(fresh, params.arguments, exchange);
    }
  }

  private async callAt(
    { id: source, pin }: { id: string; pin: Pin },
    input: CallToolRequest['params']['arguments'],
    exchange: Exchange,
  ): Promise<CallToolResult> {
    const result = await this.calls.pass(toolErrand(source, pin, input), exchange);
    const links = 'content' in result && result.content.some(({ type }) => type === 'resource_link');
    if (!links) return result;
    const uriOf = await this.urisFrom(source, exchange);
    const content = result.content.map((part) =>
      part.type === 'resource_link' ? { ...part, uri: uriOf(part.uri) } : part,
    );
    return { ...result, content };
  }

  async getPrompt(
    { name, arguments: input }: GetPromptRequest['params'],
    exchange: Exchange,
  ): Promise<GetPromptResult> {
    const place = await this.locate('prompt', name, exchange);
    return this.calls.pass(
      {
        ...errandTo(place, 'prompts/get'),
        params: { name: place.name, arguments: input },
        send: (client, params, options) => client.getPrompt(params, options),
      },
      exchange,
    );
  }

  async readResource(
    { uri }: ReadResourceRequest['params'],
    exchange: Exchange,
  ): Promise<ReadResourceResult> {
    const place = await this.locate('resource', uri, exchange);
    const result = await this.calls.pass(
      {
        ...errandTo(place, 'resources/read'),
        params: { uri: place.name },
        send: (client, params, options) => client.request({ method: 'resources/read', params }, options),
      },
      exchange,
    );
    if (isInputRequiredResult(result)) return result;
    const prefix = uri.slice(0, -place.name.length);
    const contents = result.contents.map((part) => ({ ...part, uri: prefix + part.uri }));
    // What it gives depends on the connection, whatever the source says, and access can end at any time.
    return { ...result, contents, cacheScope: 'private', ttlMs: 0 };
  }

  async complete(
    { ref, argument, context }: CompleteRequest['params'],
    exchange: Exchange,
  ): Promise<CompleteResult> {
    const place = await (ref.type === 'ref/prompt'
      ? this.locate('prompt', ref.name, exchange)
      : this.locate('resource', ref.uri, exchange));
    const own = ref.type === 'ref/prompt' ? { ...ref, name: place.name } : { ...ref, uri: place.name };
    return this.calls.pass(
      {
        ...errandTo(place, 'completion/complete'),
        params: { ref: own, argument, context },
        send: (client, params, options) =>
          client.getServerCapabilities()?.completions
            ? client.complete(params, options)
            : Promise.resolve({ completion: { values: [] } }),
      },
      exchange,
    );
  }

  private async urisFrom(source: string, { caller, namespace }: Exchange): Promise<(uri: string) => string> {
    const shelf = new Shelf(namespace === undefined ? await this.stocksOf(caller, undefined, true) : []);
    return (uri) => shelf.uriFrom(source, uri);
  }

  private async locate(
    kind: 'prompt' | 'resource',
    name: string,
    { caller, namespace }: Exchange,
  ): Promise<Place> {
    const own = namespace === undefined ? undefined : await this.routes.toNamespace(namespace);
    if (own) return { id: own.id, namespace: own.source.namespace, name };
    // What it may not read is looked through too, so that the gate refuses it in words and on record.
    const place =
      new Shelf(await this.stocksOf(caller, undefined, true))[kind](name) ??
      new Shelf(await this.stocksOf(caller, undefined, false))[kind](name);
    if (place) return place;
    await this.gate.recordStray(kind, name, caller, 'not_found');
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `No source of this connection has such a ${kind}.`,
      kind === 'resource' ? { uri: name } : undefined,
    );
  }

  private stocksOf(caller: AppCaller, namespace: string | undefined, readable: boolean): Promise<Stock[]> {
    return this.journal.transact(async (work) => {
      const [authority = { seats: [] }] = await caller.identify(work);
      const stocks = [];
      for (const { id, source } of await pickedBy(work, authority, namespace)) {
        if (
          readable !==
          (source.enabled && !checkRights(authority, demandOf(guardFor(id, 'read'), source.channel)))
        )
          continue;
        const where = { source: id, person: viewerOf(source, work.origin.person ?? '') };
        const row = await this.database.manager.findOne(InspectionRow, {
          where,
          select: { source: true, person: true, listings: true },
        });
        if (row)
          stocks.push({ id, namespace: source.namespace, listings: JSON.parse(row.listings) as Listings });
      }
      return stocks;
    });
  }
}

function errandTo({ id, namespace }: Place, method: string): { source: string; recordedAs: string } {
  return { source: id, recordedAs: `${namespace} ${method}` };
}

/** The sources that a connection was given in the channels that it reaches, the oldest first. */
async function pickedBy(
  work: Work,
  { seats, grant }: Authority,
  namespace?: string,
): Promise<{ id: string; source: Source }[]> {
  const seated = (grant?.channels ?? []).filter(({ id }) => seats.some(({ channel }) => channel === id));
  const picked = [];
  for (const id of new Set(seated.flatMap((channel) => channel.sources ?? []).sort())) {
    const source = await work.load(sources, id);
    if (source && [undefined, source.namespace].includes(namespace)) picked.push({ id, source });
  }
  return picked;
}
