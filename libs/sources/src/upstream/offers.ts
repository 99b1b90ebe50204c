import { ProtocolError, specTypeSchemas, type StandardSchemaV1Sync } from '@modelcontextprotocol/client';
import type { Tool } from '@modelcontextprotocol/server';
import { digestOf, type Listings } from '@stagedoor/gate';
import { oneLine, SECOND } from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { z } from 'zod';
import { Fault, MESSAGE_BYTES, tooLarge } from './fault';
import { LIST_KEYS, type ListMethod } from './lists';
import { OPENING_SECONDS, type Session } from './session';

const MOST_PAGES = 100;
export const MOST_TOOLS = 1000;
const MOST_OTHERS = 5000;
const TOOL_KILOBYTES = 100;
const DEPTH = 64;

/** A tool as a source lists it. The definition is JSON text, so that it comes out as it went in. */
export interface OfferedTool {
  readonly name: string;
  readonly definition: string;
  readonly digest: string;
  /** Why it cannot be passed on, if so. */
  readonly flaw?: string;
}

const Page = z.looseObject({ entries: z.array(z.unknown()), nextCursor: z.string().nullish() });

/** Walks every page. The entries are judged one by one later, so that a bad one does not void the list. */
async function walk({ client }: Session, method: ListMethod, most: number): Promise<unknown[]> {
  const key = LIST_KEYS[method];
  const entries: unknown[] = [];
  const signal = AbortSignal.timeout(2 * OPENING_SECONDS * SECOND);
  let [cursor, bytes]: [string | undefined, number] = [undefined, 0];
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page: z.output<typeof Page> = await client.request({ method, params: { cursor } }, Page, {
      signal,
      timeout: OPENING_SECONDS * SECOND,
    });
    const listed = page.entries.slice(0, most + 1).map(withinDepth);
    entries.push(...listed);
    if (entries.length > most)
      throw new Fault('over_limit', `It lists more than the limit of ${most} ${key}.`);
    if ((bytes += JSON.stringify(listed).length) > MESSAGE_BYTES) throw tooLarge();
    if (!page.nextCursor) return entries;
    cursor = page.nextCursor;
  }
  throw new Fault('over_limit', `Its list of ${key} has more than the limit of ${MOST_PAGES} pages.`);
}

class TooDeep {
  constructor(readonly name: unknown) {}
}

/** All that handles an entry later does so by recursion. */
function withinDepth(entry: unknown): unknown {
  const fits = (value: unknown, left: number): boolean =>
    typeof value !== 'object' ||
    value === null ||
    (left > 0 && Object.values(value).every((inner) => fits(inner, left - 1)));
  return fits(entry, DEPTH) ? entry : new TooDeep(z.object({ name: z.string() }).safeParse(entry).data?.name);
}

export async function toolsOf(session: Session): Promise<OfferedTool[]> {
  const entries = session.client.getServerCapabilities()?.tools
    ? await walk(session, 'tools/list', MOST_TOOLS)
    : [];
  const tools = new Map<string, OfferedTool>();
  for (const tool of entries.map(judge)) {
    tools.set(
      tool.name,
      tools.has(tool.name) ? { ...tool, flaw: 'The source lists two tools of this name.' } : tool,
    );
  }
  session.digests = new Map(
    [...tools.values()].filter(({ flaw }) => !flaw).map(({ name, digest }) => [name, digest]),
  );
  return [...tools.values()];
}

export async function listingsOf(session: Session): Promise<Listings> {
  const { prompts, resources } = session.client.getServerCapabilities() ?? {};
  const list = async <Entry>(
    offered: unknown,
    method: ListMethod,
    schema: StandardSchemaV1Sync<unknown, Entry>,
  ): Promise<Entry[]> => {
    // Many servers declare a capability and lack one of its lists.
    const lacking = (error: unknown): unknown[] => {
      if (error instanceof ProtocolError) return [];
      throw error;
    };
    const entries = offered ? await walk(session, method, MOST_OTHERS).catch(lacking) : [];
    return entries.filter(
      (entry): entry is Entry => !(entry instanceof TooDeep) && !schema['~standard'].validate(entry).issues,
    );
  };
  return {
    prompts: await list(prompts, 'prompts/list', specTypeSchemas.Prompt),
    resources: await list(resources, 'resources/list', specTypeSchemas.Resource),
    resourceTemplates: await list(resources, 'resources/templates/list', specTypeSchemas.ResourceTemplate),
  };
}

function judge(entry: unknown, index: number): OfferedTool {
  const { name } =
    z.object({ name: z.string().regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u) }).safeParse(entry).data ?? {};
  const definition = JSON.stringify(entry);
  const flaw = name === undefined ? 'It has no usable name.' : flawOf(entry as Tool, definition);
  return {
    name: name ?? `(tool ${index + 1})`,
    definition: flaw ? '{}' : definition,
    digest: digestOf(stringify(entry) ?? ''),
    flaw,
  };
}

/** With any of these in the list, some clients show none of it. */
function flawOf(tool: Tool, definition: string): string | undefined {
  if (tool instanceof TooDeep) return `Its definition is nested deeper than the limit of ${DEPTH}.`;
  if (definition.length > TOOL_KILOBYTES * 1024)
    return `Its definition is over the limit of ${TOOL_KILOBYTES} KB.`;
  const [issue] = specTypeSchemas.Tool['~standard'].validate(tool).issues ?? [];
  if (issue)
    return `Its ${oneLine(issue.path?.map((part) => String(typeof part === 'object' ? part.key : part)).join('.'), 'definition')} is not valid.`;
  if (['oneOf', 'anyOf', 'allOf'].some((keyword) => keyword in tool.inputSchema))
    return 'Its inputSchema is not a plain object at the root.';
  if (tool.outputSchema && tool.outputSchema.type !== 'object')
    return 'Its outputSchema is not of the type object.';
  if (tool.execution?.taskSupport === 'required')
    return 'It runs only as a task, which Stagedoor does not pass on.';
  return undefined;
}
