import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  isInputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Exchange, Visit } from './relay';
import { internalError, Tools } from './tools';
import { UnderWay } from './under-way';

const REVISIONS = [undefined, '2025-03-26', '2025-06-18', '2025-11-25'];
const Token = z.union([z.number(), z.string()]);

/** Anything more, such as the envelope of 2026, is the SDK's to judge. */
const PlainCall = z.object({
  jsonrpc: z.literal('2.0'),
  id: Token,
  method: z.literal('tools/call'),
  params: z.strictObject({
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()).optional(),
    _meta: z.strictObject({ progressToken: Token.optional() }).optional(),
  }),
});
type PlainCall = z.output<typeof PlainCall>;

export function asPlainCall({ method, headers }: IncomingMessage, body: unknown): PlainCall | undefined {
  const plain =
    method === 'POST' &&
    REVISIONS.includes(headers['mcp-protocol-version'] as string) &&
    headers.accept?.includes('application/json') &&
    headers.accept.includes('text/event-stream');
  return plain ? PlainCall.safeParse(body).data : undefined;
}

/**
 * Answers a tool call of 2025 without the SDK's server, which is made anew for each request and costs twice as much as
 * all the rest of the call. The answer is JSON, unless there is progress or a log line to send ahead of it.
 */
@Injectable()
export class PlainCalls {
  constructor(
    private readonly tools: Tools,
    private readonly underWay: UnderWay,
  ) {}

  async answer({ id, params }: PlainCall, visit: Visit, response: ServerResponse): Promise<void> {
    const controller = new AbortController();
    response.once('close', () => {
      if (!response.writableEnded) controller.abort();
    });
    const notify = (notification: object): Promise<void> => {
      if (!response.headersSent)
        response.writeHead(200, {
          'Content-Type': 'text/event-stream',
          'Cache-Control': 'no-cache',
          'X-Accel-Buffering': 'no',
        });
      // What an app is too slow to take is dropped, not piled up.
      if (!response.writableEnded && !response.writableNeedDrain)
        response.write(asEvent({ jsonrpc: '2.0', ...notification }));
      return Promise.resolve();
    };
    const request: Exchange['request'] = {
      _meta: params._meta,
      notify,
      log: (level, data, logger) =>
        notify({ method: 'notifications/message', params: { level, data, logger } }),
      requestState: () => undefined,
    };

    const exchange = { request, signal: controller.signal, ...visit };
    const outcome = await this.underWay
      .track(visit.caller, id, controller, () => this.tools.call(params, exchange))
      .then(asOutcome, (error: unknown) =>
        asFailure(error instanceof ProtocolError ? error : internalError(error, visit)),
      );
    const message = { jsonrpc: '2.0', id, ...outcome };
    if (response.headersSent) response.end(asEvent(message));
    else response.setHeader('Content-Type', 'application/json').end(JSON.stringify(message));
  }
}

function asOutcome(result: CallToolResult): object {
  if (result.resultType !== undefined && isInputRequiredResult(result)) {
    return asFailure(
      new ProtocolError(
        ProtocolErrorCode.InternalError,
        'The tool asks for input, which takes a client of 2026-07-28.',
      ),
    );
  }
  // In 2025, structured content is an object or is absent.
  const { structuredContent } = result;
  const fits =
    structuredContent === undefined ||
    (typeof structuredContent === 'object' &&
      structuredContent !== null &&
      !Array.isArray(structuredContent));
  return { result: fits ? result : { ...result, structuredContent: { result: structuredContent } } };
}

function asFailure({ code, message, data }: ProtocolError): object {
  return { error: { code, message, data } };
}

function asEvent(message: object): string {
  return `event: message\ndata: ${JSON.stringify(message)}\n\n`;
}
