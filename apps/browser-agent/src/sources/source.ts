import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { ProbeState } from '@stagedoor/mcp-link';
import type { Observable } from './observable';

export type State =
  Exclude<ProbeState, 'ready'> | 'off' | 'connecting' | 'connected' | 'needs-sign-in' | 'needs-permission';

/** A tool as the model is offered it. */
export interface Offer {
  /** With its namespace. */
  readonly name: string;
  /** As its source lists it. */
  readonly tool: Tool;
  /** Where it is from, in words. */
  readonly from: string;
  /** What an allowance for it is given to. */
  readonly scope: string;
  changes(input: Record<string, unknown>): boolean;
  /** What the input points at, in words that the user can judge. */
  aimOf?: (input: Record<string, unknown>) => Promise<string | undefined>;
  call(input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

export interface Status {
  readonly state: State;
  readonly detail?: string;
  /** What it calls itself. */
  readonly name?: string;
  readonly offers: readonly Offer[];
}

export const OFF: Status = { state: 'off', offers: [] };

export interface Source {
  readonly status: Observable<Status>;
  /** Reaches it anew and lists its tools, also while it is switched off. A failure becomes its status. */
  check(): Promise<void>;
  /** Brings its tools up to date before a step, where that takes no new connection. */
  refresh(): Promise<void>;
  close(): void;
}

/** Why a source cannot be reached. */
export class Obstacle extends Error {
  constructor(readonly status: Omit<Status, 'offers'>) {
    super(status.detail ?? `The source is not available: ${status.state}.`);
  }
}
