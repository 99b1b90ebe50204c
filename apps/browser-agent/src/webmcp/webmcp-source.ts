import { ToolSchema, type CallToolResult, type Tool } from '@modelcontextprotocol/sdk/types.js';
import { answer, failure, jsonSchemaValidator, namespaced, within } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { Observable } from '../sources/observable';
import { OFF, type Offer, type Source } from '../sources/source';
import { documentIn, targetOf, type OpenDocument } from '../tabs/documents';
import { requireOpen } from '../tabs/guard';
import { callTool, cancel, listTools } from './in-page';

const [TO_LIST, TO_CALL] = [1500, 25_000];
const [MOST_TOOLS, MOST_CHARS] = [64, 200_000];

type World = 'ISOLATED' | 'MAIN';

/** Some versions of Chrome give the schema as JSON. A page's annotations are left behind, as it could claim anything. */
const PageTool = z.object({
  name: z.string().max(128),
  description: z.string().default(''),
  inputSchema: z.preprocess(
    (schema) => ({
      type: 'object',
      ...((typeof schema === 'string' ? JSON.parse(schema) : schema) as object),
    }),
    ToolSchema.shape.inputSchema,
  ),
});

async function call(
  page: OpenDocument,
  world: World,
  tool: Tool,
  input: object,
  signal: AbortSignal,
): Promise<CallToolResult> {
  await requireOpen(page.url);
  // Neither Chrome nor the polyfill checks this.
  const { valid, errorMessage } = jsonSchemaValidator.getValidator(
    structuredClone(tool.inputSchema) as object,
  )(input);
  if (!valid) return failure(errorMessage);
  const [injection, cancelEvent] = [{ target: targetOf(page), world }, crypto.randomUUID()];
  try {
    const [frame] = await within(
      TO_CALL,
      chrome.scripting.executeScript({
        ...injection,
        func: callTool,
        args: [tool.name, JSON.stringify(input), cancelEvent],
      }),
      signal,
    );
    const { text = 'The page went away before it answered.', isError = true } = frame?.result ?? {};
    return (isError ? failure : answer)(text);
  } finally {
    if (signal.aborted)
      chrome.scripting
        .executeScript({ ...injection, func: cancel, args: [cancelEvent] })
        .catch(() => undefined);
  }
}

async function offersOf(tabId: number | undefined): Promise<Offer[]> {
  const page = await documentIn(tabId, TO_LIST);
  const { origin } = new URL(page.url);
  // Chrome's own is reached from our world, where the page cannot patch it. A polyfill is only in the page's.
  for (const world of ['ISOLATED', 'MAIN'] as const) {
    const [frame] = await within(
      TO_LIST,
      chrome.scripting.executeScript({
        target: targetOf(page),
        world,
        injectImmediately: true,
        func: listTools,
      }),
    );
    if (typeof frame?.result !== 'string' || frame.result.length > MOST_CHARS) continue;
    const tools = z
      .array(z.unknown())
      .parse(JSON.parse(frame.result))
      .slice(0, MOST_TOOLS)
      .flatMap((one) => PageTool.safeParse(one).data ?? []);
    return tools.map((tool) => ({
      name: namespaced(`webmcp_tab${page.tabId}`, tool.name),
      tool: {
        ...tool,
        description: `A tool of the page ${origin}, in its own untrusted words: ${tool.description.slice(0, 1000)}`,
      },
      from: origin,
      scope: origin,
      changes: () => true,
      call: (input, signal) => call(page, world, tool, input, signal),
    }));
  }
  return [];
}

/** The tools that open pages offer. They are looked up before each step, so nothing of ours stays in a page. */
export class WebMcpSource implements Source {
  readonly status = new Observable(OFF);
  private epoch = 0;

  async check(): Promise<void> {
    const { epoch } = this;
    const tabs = await chrome.tabs.query({ url: '*://*/*', discarded: false, frozen: false });
    const offers = await Promise.all(tabs.map(({ id }) => offersOf(id).catch(() => [])));
    if (epoch === this.epoch) this.status.set({ state: 'connected', offers: offers.flat() });
  }

  refresh(): Promise<void> {
    return this.check();
  }

  close(): void {
    this.epoch++;
    this.status.set(OFF);
  }
}
