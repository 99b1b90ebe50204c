// These run in a page, from their text, so they refer to nothing outside themselves.

interface PageTool {
  readonly name: string;
  readonly description?: string;
  readonly inputSchema?: unknown;
  readonly window?: Window;
}

interface WithTools {
  readonly modelContext?: {
    getTools(): Promise<PageTool[]>;
    executeTool(tool: PageTool, input: unknown, options?: { signal: AbortSignal }): Promise<unknown>;
  };
}

/** The top document's own tools as JSON, or null if this world has no WebMCP. */
export async function listTools(): Promise<string | null> {
  const tools = await (document as WithTools).modelContext?.getTools();
  const own = tools?.filter((tool) => (tool.window ?? window) === window);
  return own
    ? JSON.stringify(own.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
    : null;
}

export async function callTool(
  name: string,
  json: string,
  cancelEvent: string,
): Promise<{ text: string; isError: boolean }> {
  const [context, controller] = [(document as WithTools).modelContext, new AbortController()];
  addEventListener(
    cancelEvent,
    () => {
      controller.abort();
    },
    { once: true },
  );
  try {
    const tool = (await context?.getTools())?.find(
      (one) => one.name === name && (one.window ?? window) === window,
    );
    if (!context || !tool) return { text: 'The page no longer has this tool.', isError: true };
    // The polyfill takes JSON, and Chrome an object. Trying one and then the other could run the tool twice.
    const result = await context.executeTool(
      tool,
      context.executeTool.length >= 2 ? json : JSON.parse(json),
      controller,
    );
    return { text: typeof result === 'string' ? result : JSON.stringify(result ?? null), isError: false };
  } catch (error) {
    return { text: String(error), isError: true };
  }
}

export function cancel(cancelEvent: string): void {
  dispatchEvent(new Event(cancelEvent));
}
