import { Refusal } from '@stagedoor/kernel';
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';

/** Claude Code keeps a list in each project too, and VS Code's settings have theirs under `mcp`. */
const LISTS = ['mcpServers', 'servers'];

/** The named servers in the JSON of Claude, Cursor or VS Code, in their order and with any name that comes twice. */
export function serversIn(saved: string): [name: string, entry: unknown][] {
  const text = saved.replace(/^\uFEFF/, '');
  const errors: ParseError[] = [];
  // People also copy only the key and its value out of a larger file.
  const root = parseTree(text.trimStart().startsWith('"') ? `{${text}\n}` : text, errors, {
    allowTrailingComma: true,
  });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const what = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Refusal('invalid_input', `That is not JSON: ${what} on line ${line}.`);
  }
  const servers = listsIn(root, 3).flatMap(propertiesOf);
  if (servers.length === 0)
    throw new Refusal('invalid_input', 'It has no servers under "mcpServers" or "servers".');
  return servers.map(([name, node]) => [name, getNodeValue(node)]);
}

/** The first `${…}` that the program which saved it would have filled in. */
export function placeholderIn(entry: unknown): string | undefined {
  return /\$\{[^}"]{1,100}\}/.exec(JSON.stringify(entry))?.[0];
}

function listsIn(node: Node | undefined, depth: number): Node[] {
  if (depth === 0) return [];
  return propertiesOf(node).flatMap(([key, value]) =>
    LISTS.includes(key) ? [value] : listsIn(value, depth - 1),
  );
}

function propertiesOf(node: Node | undefined): [string, Node][] {
  const properties = node?.type === 'object' ? (node.children ?? []) : [];
  return properties.flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), value] as [string, Node]] : [],
  );
}
