import type { Caller } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import type { Need } from '@stagedoor/kernel';

export interface UnattendedCall {
  /** As apps see it, with its namespace. */
  readonly tool: string;
  readonly input: Record<string, unknown>;
  /** Calls with the same party share a session with the source. */
  readonly party: string;
  /** Whose sign-in is used, if the source wants each person's own. */
  readonly person: string;
}

/** What something that acts by itself has to know of sources. */
export abstract class SourceTools {
  /** What it takes to call a tool as it is classed now, unless the channel offers no such tool. */
  abstract needOf(work: Work, channel: string, tool: string): Promise<Need | undefined>;
  /** Passes the gate, and resolves with the text of the result. */
  abstract call(call: UnattendedCall, caller: Caller): Promise<string>;
}
