import { chatLine, fill, printable, Refusal, textOf, variablesIn, type Variables } from '@stagedoor/kernel';
import type { Landing } from '../nodes/node-type';
import { typeOf } from '../nodes/node-types';
import { reachableFrom, type Graph, type Node } from './graph';

/** An address would resolve it, even when it is percent-encoded, and so leave the path that was meant. */
const DOT_SEGMENT = /^[^?#]*[/\\](\.|%2e){1,2}([/\\?#]|$)/i;

const ESCAPES: Record<Landing, (template: string, variables: Variables) => unknown> = {
  chat: chatLine,
  text: (template, variables) => printable(fill(template, (name) => textOf(variables, name))),
  data(template, variables) {
    const [, only = ''] = /^\{\{\s*([^{}]*?)\s*\}\}$/.exec(template) ?? [];
    return typeof variables[only] === 'number'
      ? variables[only]
      : fill(template, (name) => textOf(variables, name));
  },
  url(template, variables) {
    const url = fill(template, (name) => encodeURIComponent(textOf(variables, name)));
    if (url !== template && DOT_SEGMENT.test(url))
      throw new Refusal('invalid_input', 'url: a variable would lead out of its path.');
    return url;
  },
};

/** Replaces each string in a JSON value. Keys stay as they are. */
export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((inner) => mapStrings(inner, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, change)]));
}

/** A node's settings with its variables filled in. What a variable holds is never read as a template. */
export function settingsFor(node: Node, variables: Variables): Node['settings'] {
  const { templates = {} } = typeOf(node);
  const filled = Object.entries(node.settings).map(([name, value]) => {
    const landing = templates[name];
    return [name, landing ? mapStrings(value, (template) => ESCAPES[landing](template, variables)) : value];
  });
  return Object.fromEntries(filled) as Node['settings'];
}

export function variablesUsedIn(value: unknown): string[] {
  if (typeof value === 'string') return variablesIn(value);
  if (typeof value !== 'object' || value === null) return [];
  // A key is never filled, so what looks like a variable there is none.
  return Object.entries(value).flatMap(([key, inner]) => [
    ...variablesIn(key).map((name) => `${name} as a key`),
    ...variablesUsedIn(inner),
  ]);
}

/** What the nodes before a node can give it. */
export function variablesFor({ id }: Node, { nodes, edges }: Graph): string[] {
  const before = reachableFrom({ edges: edges.map(({ from, to }) => ({ from: to, to: from })) }, [id]);
  const given = nodes
    .filter((node) => node.id !== id && before.has(node.id))
    .flatMap((node) => {
      const { trigger, gives = [] } = typeOf(node);
      return gives.map((name) => (trigger ? name : `${node.id}.${name}`));
    });
  return [...new Set(['channel', ...given])];
}

/** The variables that a run has after some steps. */
export function variablesAfter(
  start: Variables,
  steps: readonly { node: string; gives?: Variables | null }[],
): Variables {
  const given = steps.flatMap(({ node, gives }) =>
    Object.entries(gives ?? {}).map(([name, value]) => [`${node}.${name}`, value] as const),
  );
  return { ...start, ...Object.fromEntries(given) };
}
