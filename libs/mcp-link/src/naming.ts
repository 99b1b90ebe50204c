const RESERVED = ['browser', 'page', 'file', 'network', 'devtools', 'debug', 'webmcp', 'ext'];

function clean(text: string, foreign: RegExp, most: number): string {
  return text
    .slice(0, 200)
    .toLowerCase()
    .replace(foreign, '_')
    .replace(/^_+|_+$/g, '')
    .slice(0, most);
}

/** A source cannot pass for a built-in one, also not as `page_x`. */
export function namespaceOf(claimed: string, fallback: string): string {
  const namespace = clean(claimed, /[^a-z0-9]+/g, 16);
  return /^[a-z]/.test(namespace) && !RESERVED.includes(namespace.split('_')[0] ?? '') ? namespace : fallback;
}

export function namespaced(namespace: string, tool: string): string {
  return `${namespace}_${clean(tool, /[^a-z0-9_]+/g, 40) || 'tool'}`;
}

/** The first holder keeps a name, and each later one gets a number. */
export function withUniqueNames<Tool extends { readonly name: string }>(tools: readonly Tool[]): Tool[] {
  const wanted = new Set(tools.map(({ name }) => name));
  const given = new Set<string>();
  return tools.map((tool) => {
    let { name } = tool;
    for (let number = 2; given.has(name) || (name !== tool.name && wanted.has(name)); number++)
      name = `${tool.name.slice(0, 58)}_${number}`;
    given.add(name);
    return { ...tool, name };
  });
}
