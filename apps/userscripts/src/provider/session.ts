import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import {
  answer,
  failure,
  listed,
  messageOf,
  PORT_NAME,
  PortTransport,
  serveTools,
} from '@stagedoor/mcp-link';
import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import { refusalOf } from '../access/access';
import { access } from '../access/stores';
import type { Agent } from '../library/library';
import { Failure, sha256 } from '../script/script';
import { READ_TOOLS } from './read-tools';
import type { ProviderTool } from './tool';
import { WRITE_TOOLS } from './write-tools';
import { admitWrite, record } from './writes';

/** By the user's policy. The contract has these in prose, and other failures as JSON. */
class Refusal extends Error {}

/** Reads the policy anew. */
async function admit(id: string, writes: boolean): Promise<Agent> {
  const policy = await access.read();
  const refusal = refusalOf(policy, id, writes);
  if (refusal !== undefined) throw new Refusal(refusal);
  return { id, reviewed: policy.reviewWrites };
}

async function write(
  tool: ProviderTool,
  input: Record<string, unknown>,
  sent: object,
  caller: string,
  signal: AbortSignal,
): Promise<object> {
  const entry = { tool: tool.name, senderId: caller, argsHash: await sha256(JSON.stringify(sent)) };
  const target = (id: unknown): string | undefined => (typeof id === 'string' && isUuid(id) ? id : undefined);
  try {
    await admit(caller, true);
    const wait = await admitWrite(caller);
    if (wait !== undefined)
      throw new Failure('RATE_LIMITED', `At most 30 writes a minute. Try again in ${wait} seconds.`);
    const result = await tool.run(input, () => {
      if (signal.aborted) throw new Failure('CANCELLED', 'The caller cancelled it.');
      return admit(caller, true);
    });
    await record({
      ...entry,
      result: 'ok',
      targetUuid: target(input.id ?? Reflect.get(result.script ?? {}, 'id')),
    }).catch(console.error);
    return { ok: true, ...result };
  } catch (error) {
    const message =
      error instanceof Failure
        ? error.code
        : error instanceof Refusal
          ? error.message.split('.')[0]
          : 'INTERNAL';
    await record({ ...entry, result: 'error', targetUuid: target(input.id), message }).catch(console.error);
    throw error;
  }
}

async function call(
  caller: string,
  name: string,
  sent: object,
  signal: AbortSignal,
): Promise<CallToolResult> {
  try {
    const tool = [...READ_TOOLS, ...WRITE_TOOLS].find((one) => one.name === name);
    const parsed = tool?.input.safeParse(sent);
    if (tool && parsed?.data && WRITE_TOOLS.includes(tool))
      return answer(await write(tool, parsed.data, sent, caller, signal));
    // Before any word about the tool, which would tell a caller that is shut out what there is.
    const agent = await admit(caller, false);
    if (!tool || !parsed) throw new Failure('NOT_FOUND', 'There is no such tool.');
    if (!parsed.success) throw new Failure('INVALID_INPUT', z.prettifyError(parsed.error));
    return answer(await tool.run(parsed.data, () => Promise.resolve(agent)));
  } catch (error) {
    if (error instanceof Failure)
      return failure({ code: error.code, message: error.message, ...error.details });
    return failure(
      error instanceof Refusal ? error.message : { code: 'INTERNAL', message: messageOf(error) },
    );
  }
}

async function toolsFor(caller: string): Promise<Tool[]> {
  await admit(caller, false);
  return [...READ_TOOLS, ...((await access.read()).allowWrites ? WRITE_TOOLS : [])].map(listed);
}

/** A listener for other extensions' Ports. Each gets a server of its own, or is closed without a word. */
export function openSession(port: chrome.runtime.Port): void {
  if (port.name !== PORT_NAME) return;
  const [transport, caller] = [new PortTransport(port), port.sender?.id ?? ''];
  admit(caller, false)
    .then(() =>
      serveTools('stagedoor-userscripts', transport, {
        list: () => toolsFor(caller),
        call: (name, input, signal) => call(caller, name, input, signal),
      }),
    )
    .catch(() => transport.close());
}
