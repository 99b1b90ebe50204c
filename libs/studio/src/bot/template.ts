import { ChatText, SLASH_COMMAND } from '@stagedoor/kernel';
import Mustache from 'mustache';
import type { z } from 'zod';
import { printable } from '../chat/text';

// Its cache would keep every template that anyone ever tried to save.
Mustache.templateCache = undefined;

/** Those that every template has. */
export const CHANNEL_VARIABLES = ['channel', 'title', 'category', 'uptime'] as const;

export type Variables = Record<string, string | number | null>;

/** Chat text with `{{variables}}`, and nothing else of Mustache. */
export function templateWith(...own: string[]): z.ZodString {
  const known = [...own, ...CHANNEL_VARIABLES];
  const listed = known.map((name) => `{{${name}}}`).join(', ');
  return ChatText.max(500)
    .superRefine((text, context) => {
      const stray = variablesIn(text).find((name) => !known.includes(name));
      if (stray !== undefined) context.addIssue(`has {{${stray}}}, which is not one of ${listed}`);
    })
    .describe(`One line, which may hold ${listed}.`);
}

export function variablesIn(template: string): string[] {
  try {
    return Mustache.parse(template).flatMap(([kind, name]) =>
      kind === 'text' ? [] : kind === 'name' ? name : kind + name,
    );
  } catch {
    return [' without its end '];
  }
}

/** A viewer's words can come first, and must not make the line a slash command. */
export function render(template: string, variables: Variables): string {
  let line = printable(Mustache.render(template, variables, {}, { escape: String }));
  while (SLASH_COMMAND.test(line)) line = line.replace(SLASH_COMMAND, '');
  return line.trim().slice(0, 1000).toWellFormed();
}
