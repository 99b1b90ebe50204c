import type {
  CallToolRequest,
  CallToolResult,
  CompleteRequest,
  CompleteResult,
  GetPromptRequest,
  GetPromptResult,
  Prompt,
  ReadResourceRequest,
  ReadResourceResult,
  Resource,
  ResourceTemplateType,
  ServerContext,
  Tool,
} from '@modelcontextprotocol/server';
import type { Work } from '@stagedoor/journal';
import type { Authority } from '@stagedoor/kernel';
import type { AppCaller } from '../calls/caller';

/** Deprecated since 2026-07-28, and passed on for as long as clients and sources of 2025 use it. */
export interface LogLine {
  readonly level: 'debug' | 'info' | 'notice' | 'warning' | 'error' | 'critical' | 'alert' | 'emergency';
  readonly data?: unknown;
  readonly logger?: string;
}

/** Who is asking at which address. */
export interface Visit {
  readonly caller: AppCaller;
  /** Given at `/mcp/NAMESPACE`, where things have their source's own names. */
  readonly namespace: string | undefined;
  readonly requestId: string;
}

/** One request of an app, with its way back for progress, and its way to be cancelled. */
export interface Exchange extends Visit {
  readonly request: Pick<
    ServerContext['mcpReq'],
    '_meta' | 'envelope' | 'inputResponses' | 'requestState' | 'notify'
  > & { log(level: LogLine['level'], data: unknown, logger?: string): Promise<void> };
  readonly signal: AbortSignal;
}

export interface Listings {
  readonly prompts: Prompt[];
  readonly resources: Resource[];
  readonly resourceTemplates: ResourceTemplateType[];
}

/** What other MCP servers offer behind the door. No list waits for them, and all else passes the gate. */
export abstract class Relay {
  abstract exists(namespace: string): Promise<boolean>;
  abstract toolsFor(work: Work, authority: Authority, namespace?: string): Promise<Tool[]>;
  abstract listingsFor(caller: AppCaller, namespace?: string): Promise<Listings>;
  /** Has the caller's sources looked at again, in the background. */
  abstract freshen(caller: AppCaller): void;
  abstract inputSchemaOf(tool: string, namespace?: string): Promise<Tool['inputSchema'] | undefined>;
  /** Resolves with nothing if no source has such a tool. */
  abstract callTool(
    params: CallToolRequest['params'],
    exchange: Exchange,
  ): Promise<CallToolResult | undefined>;
  abstract getPrompt(params: GetPromptRequest['params'], exchange: Exchange): Promise<GetPromptResult>;
  abstract readResource(
    params: ReadResourceRequest['params'],
    exchange: Exchange,
  ): Promise<ReadResourceResult>;
  abstract complete(params: CompleteRequest['params'], exchange: Exchange): Promise<CompleteResult>;
}
