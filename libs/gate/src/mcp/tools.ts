import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Journal } from '@stagedoor/journal';
import { isUsable } from '@stagedoor/kernel';
import { z } from 'zod';
import type { Caller } from '../calls/caller';
import { Gate } from '../calls/gate';
import { Pipeline } from '../calls/pipeline';
import { asRefusal } from '../http/problem';
import { Catalogue, type AnyOperation } from '../operations/catalogue';
import { jsonSchemaOf } from '../operations/json-schema';
import { Settings } from '../settings';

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
    catalogue: Catalogue,
  ) {
    this.tools = new Map(
      catalogue.openTo('app').map((operation) => [operation.name, { operation, tool: toolOf(operation) }]),
    );
  }

  async list(caller: Caller): Promise<Tool[]> {
    const authorities = await this.journal.transact((work) => caller.identify(work)).catch(internalError);
    return [...this.tools.values()]
      .filter(({ operation }) => authorities.every((authority) => isUsable(operation, authority)))
      .map(({ tool }) => tool);
  }

  async call(name: string, input: unknown, caller: Caller): Promise<CallToolResult> {
    const operation = this.tools.get(name)?.operation;
    if (!operation) {
      await this.pipeline.recordStray(name, input, caller, 'unknown_tool').catch(internalError);
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `Unknown tool ${JSON.stringify(name.slice(0, 128))}. tools/list shows those that exist.`,
      );
    }
    try {
      const output = await this.gate.call(operation, input, caller);
      return { content: [{ type: 'text', text: JSON.stringify(output) }], structuredContent: output };
    } catch (error) {
      // As text alone: clients check structured content against the output schema, even of an error.
      return { isError: true, content: [{ type: 'text', text: JSON.stringify(this.explain(error)) }] };
    }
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

  private explain(error: unknown): object {
    const { code, message, remedy } = asRefusal(error);
    const link = remedy.page === undefined ? '' : ` See ${this.settings.publicUrl}${remedy.page}`;
    return { code, message: message + link, retryAfterSeconds: remedy.retryAfterSeconds };
  }
}

function internalError(error: unknown): never {
  throw new ProtocolError(ProtocolErrorCode.InternalError, asRefusal(error).message);
}

function toolOf({ name, title, summary, kind, destructive = false, input, output }: AnyOperation): Tool {
  return {
    name,
    title,
    description: summary,
    inputSchema: jsonSchemaOf(input, 'input'),
    outputSchema: jsonSchemaOf(output, 'output'),
    annotations: {
      title,
      readOnlyHint: kind === 'query',
      destructiveHint: destructive,
      // An automation that a command starts can reach other sites.
      openWorldHint: kind !== 'query',
    },
  };
}
