import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
  type ToolAnnotations,
} from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { z } from 'zod';

// An extension may not compile code, which zod and the SDK's usual validator do.
z.config({ jitless: true });
export const jsonSchemaValidator = new CfWorkerJsonSchemaValidator();

export interface Declared<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  readonly annotations?: ToolAnnotations;
}

export function listed({ name, description, input, annotations }: Declared): Tool {
  return {
    name,
    description,
    annotations,
    inputSchema: z.toJSONSchema(input, { io: 'input' }) as Tool['inputSchema'],
  };
}

/** One block of text, which holds JSON unless it is given text. */
export function answer(value: unknown): CallToolResult {
  return { content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }] };
}

export function failure(value: unknown): CallToolResult {
  return { ...answer(value), isError: true };
}

interface ToolHandlers {
  list(): Promise<Tool[]>;
  call(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

/** An MCP server for one session. It has tools alone, and sends no notifications. */
export async function serveTools(name: string, transport: Transport, handlers: ToolHandlers): Promise<void> {
  const { version } = chrome.runtime.getManifest();
  const { server } = new McpServer({ name, version }, { capabilities: { tools: {} }, jsonSchemaValidator });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await handlers.list() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    handlers.call(params.name, params.arguments ?? {}, signal),
  );
  await server.connect(transport);
}
