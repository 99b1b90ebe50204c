import { ChatText, variablesIn } from '@stagedoor/kernel';
import type { z } from 'zod';

/** Those that every template has. */
export const CHANNEL_VARIABLES = ['channel', 'title', 'category', 'uptime'] as const;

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
