import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequest,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Journal } from '@stagedoor/journal';
import { isUsable, isWrite, type Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import type { Caller } from '../calls/caller';
import { Gate } from '../calls/gate';
import { Pipeline } from '../calls/pipeline';
import { asRefusal } from '../http/problem';
import { Catalogue, type AnyOperation } from '../operations/catalogue';
import { jsonSchemaOf } from '../operations/json-schema';
import { Settings } from '../settings';
import { Relay, type Exchange, type Visit } from './relay';

const AnyCall = z.object({ method: z.literal('tools/call'), params: z.looseObject({}).catch({}) });
const WellFormed = z.object({ name: z.string(), arguments: z.looseObject({}).optional() });

/** The operations, as an app sees them. */
@Injectable()
export class Tools {
  private readonly tools: Map<string, { operation: AnyOperation; tool: Tool }>;

  constructor(
    private readonly gate: Gate,
    private readonly pipeline: Pipeline,
    private readonly journal: Journal,
    private readonly settings: Settings,
    private readonly relay: Relay,
    catalogue: Catalogue,
  ) {
    this.tools = new Map(
      catalogue.openTo('app').map((operation) => [operation.name, { operation, tool: toolOf(operation) }]),
    );
  }

  /** With a namespace, only that source's tools, under their own names. */
  list(visit: Visit): Promise<Tool[]> {
    const { caller, namespace } = visit;
    const listing = this.journal.transact(async (work) => {
      const [authority = { seats: [] }] = await caller.identify(work);
      const own = [...this.tools.values()].filter(
        ({ operation }) => namespace === undefined && isUsable(operation, authority),
      );
      return [...own.map(({ tool }) => tool), ...(await this.relay.toolsFor(work, authority, namespace))];
    });
    return listing.catch((error: unknown) => {
      throw internalError(error, visit);
    });
  }

  async call(params: CallToolRequest['params'], exchange: Exchange): Promise<CallToolResult> {
    const { name, arguments: input = {} } = params;
    const { caller, namespace } = exchange;
    const operation = namespace === undefined ? this.tools.get(name)?.operation : undefined;
    try {
      if (operation) {
        const output = await this.gate.call(operation, input, caller, exchange.signal);
        return { content: [{ type: 'text', text: JSON.stringify(output) }], structuredContent: output };
      }
      const relayed = await this.relay.callTool(params, exchange);
      if (relayed) return relayed;
      await this.pipeline.recordStray(name, input, caller, 'unknown_tool');
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      // As text alone: clients check structured content against the output schema, even of an error.
      return {
        isError: true,
        content: [
          {
            type: 'text',
            text: JSON.stringify(explain(asRefusal(error, exchange.requestId), this.settings)),
          },
        ],
      };
    }
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `Unknown tool ${JSON.stringify(name.slice(0, 128))}. tools/list shows those that exist.`,
    );
  }

  /** The SDK refuses a call whose name or arguments are of the wrong type before any handler of ours sees it. */
  async recordMalformed(body: unknown, caller: Caller): Promise<void> {
    for (const message of [body].flat()) {
      const params = AnyCall.safeParse(message).data?.params;
      if (!params || WellFormed.safeParse(params).success) continue;
      await this.pipeline.recordStray(
        typeof params.name === 'string' ? params.name : '',
        params.arguments,
        caller,
        'invalid_input',
      );
    }
  }
}

/** A refusal as an app is told it. */
export function explain(
  { code, message, remedy }: Refusal,
  { publicUrl }: Settings,
): { code: string; message: string; retryAfterSeconds?: number } {
  const link = remedy.page === undefined ? '' : ` See ${publicUrl}${remedy.page}`;
  return { code, message: message + link, retryAfterSeconds: remedy.retryAfterSeconds };
}

export function internalError(error: unknown, { requestId }: Visit): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InternalError, asRefusal(error, requestId).message);
}

function toolOf(operation: AnyOperation): Tool {
  const { name, title, summary, kind, destructive = false, input, output } = operation;
  return {
    name,
    title,
    description: summary,
    inputSchema: jsonSchemaOf(input, 'input'),
    outputSchema: jsonSchemaOf(output, 'output'),
    annotations: {
      title,
      readOnlyHint: !isWrite(operation) && kind !== 'command',
      destructiveHint: destructive,
      // An automation that a command starts can reach other sites.
      openWorldHint: kind !== 'query',
    },
  };
}
