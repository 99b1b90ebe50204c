import Mustache from 'mustache';
import { SLASH_COMMAND } from './chat-text';
import { printable } from './text';

// Its cache would keep every template that anyone ever tried to save.
Mustache.templateCache = undefined;

export type Variables = Readonly<Record<string, string | number | null>>;

/** A template is text with `{{variables}}`. Any other tag of Mustache comes back under a name that no variable has. */
export function variablesIn(template: string): string[] {
  try {
    return Mustache.parse(template).flatMap(([kind, name]) =>
      kind === 'text' ? [] : kind === 'name' ? name : kind + name,
    );
  } catch {
    return [' without its end '];
  }
}

/** Mustache only parses. Its renderer would follow a dotted name into any object, and call what it finds. */
export function fill(template: string, valueOf: (name: string) => string): string {
  return Mustache.parse(template)
    .map(([kind, name]) => (kind === 'text' ? name : valueOf(name)))
    .join('');
}

/** A variable that has no value is empty. */
export function textOf(variables: Variables, name: string): string {
  return String((Object.hasOwn(variables, name) ? variables[name] : null) ?? '');
}

/** A viewer's words can come first, and must not make the line a slash command. */
export function chatLine(template: string, variables: Variables): string {
  let line = printable(fill(template, (name) => textOf(variables, name)));
  while (SLASH_COMMAND.test(line)) line = line.replace(SLASH_COMMAND, '');
  return line.trim().slice(0, 1000).toWellFormed();
}
