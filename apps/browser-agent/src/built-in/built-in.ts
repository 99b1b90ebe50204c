import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { failure, listed, messageOf, serveTools, type Declared } from '@stagedoor/mcp-link';
import { z } from 'zod';
import type { Line } from '../sources/mcp-source';
import { Obstacle } from '../sources/source';
import { documentIn, inPage } from '../tabs/documents';

export interface BuiltInTool<Input extends z.ZodObject = z.ZodObject> extends Declared<Input> {
  /** That it only reads, or with which values of `action` it does. */
  readonly reads: boolean | readonly string[];
  run(input: z.output<Input>, signal: AbortSignal): Promise<CallToolResult>;
}

export function tool<Input extends z.ZodObject>(declared: BuiltInTool<Input>): BuiltInTool {
  return declared;
}

export interface BuiltIn {
  readonly title: string;
  readonly summary: string;
  /** Asked of Chrome when it is switched on. */
  readonly permission?: 'bookmarks' | 'history' | 'downloads';
  readonly tools: readonly BuiltInTool[];
}

/** For an argument that only some actions need. */
export function needed<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new Error(`This action needs ${name}.`);
  return value;
}

async function aimOf(input: Record<string, unknown>): Promise<string | undefined> {
  const aim = z
    .object({ tabId: z.int(), ref: z.string().optional(), selector: z.string().optional() })
    .safeParse(input).data;
  const page = aim && (await documentIn(aim.tabId).catch(() => undefined));
  if (!page) return undefined;
  const element = await inPage(page, 'describe', aim).catch(() => undefined);
  return [new URL(page.url).host, element].filter(Boolean).join(': ');
}

/** Its server runs in this page, at the other end of a pair that nothing else can reach. */
export function builtInLine({ title, permission, tools }: BuiltIn): Line {
  const named = (name: string): BuiltInTool | undefined => tools.find((one) => one.name === name);
  return {
    aimOf,
    changes({ name }, { action }) {
      const reads = named(name)?.reads ?? false;
      return typeof reads === 'boolean' ? !reads : !reads.some((one) => one === action);
    },
    async dial() {
      if (permission && !(await chrome.permissions.contains({ permissions: [permission] })))
        throw new Obstacle({ state: 'needs-permission' });
      const [transport, serving] = InMemoryTransport.createLinkedPair();
      await serveTools(title, serving, {
        list: () => Promise.resolve(tools.map(listed)),
        async call(name, sent, signal) {
          const found = named(name);
          if (!found) return failure('There is no such tool.');
          const { data, error } = found.input.safeParse(sent);
          return error
            ? failure(z.prettifyError(error))
            : found.run(data, signal).catch((thrown: unknown) => failure(messageOf(thrown)));
        },
      });
      return { transport, name: title, nameOf: (name) => name };
    },
  };
}
