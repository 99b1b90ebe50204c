import type { Declared } from '@stagedoor/mcp-link';
import type { z } from 'zod';
import type { Agent } from '../library/library';

export interface ProviderTool<Input extends z.ZodObject = z.ZodObject> extends Declared<Input> {
  /** `agent` reads the policy anew, so a write calls it after its downloads and just before it saves. */
  run(
    input: z.output<Input>,
    agent: () => Promise<Agent>,
  ): Promise<{ script?: object | null } & Record<string, unknown>>;
}

export function tool<Input extends z.ZodObject>(declared: ProviderTool<Input>): ProviderTool {
  return declared;
}
