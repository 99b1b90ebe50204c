import { Refusal } from '@stagedoor/kernel';
import type { z } from 'zod';

const ISSUES_SHOWN = 5;
const ISSUE_LENGTH = 300;

/** The input as the handler gets it, or the refusal that says what is wrong with it. */
export function parseInput<Input>(schema: z.ZodType<Input>, raw: unknown): Input | Refusal {
  const flaw = findUnstorableText(raw, []);
  if (flaw) return new Refusal('invalid_input', flaw);
  const quick = schema.safeParse(raw);
  if (quick.success) return quick.data;
  // Only now with our own wording, which turns off zod's compiled parsers.
  const parsed = schema.safeParse(raw, {
    error: (issue) =>
      issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined,
  });
  return parsed.success ? parsed.data : new Refusal('invalid_input', describeIssues(parsed.error.issues));
}

export function requireInput<Input>(schema: z.ZodType<Input>, raw: unknown): Input {
  const parsed = parseInput(schema, raw);
  if (parsed instanceof Refusal) throw parsed;
  return parsed;
}

export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  const shown = issues.slice(0, ISSUES_SHOWN).map(({ path, message }) => sentence(path, message));
  const more = issues.length - shown.length;
  return [...shown, ...(more > 0 ? [`And ${more} more.`] : [])].join(' ');
}

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
function findUnstorableText(value: unknown, path: string[]): string | undefined {
  if (typeof value === 'string') {
    if (value.includes('\0')) return sentence(path, 'must not contain a NUL character');
    return value.isWellFormed() ? undefined : sentence(path, 'must be valid Unicode');
  }
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const flaw = findUnstorableText(key, path) ?? findUnstorableText(inner, [...path, key]);
    if (flaw) return flaw;
  }
  return undefined;
}

function sentence(path: PropertyKey[], message: string): string {
  return `${`${path.join('.') || 'input'}: ${message}`.slice(0, ISSUE_LENGTH).toWellFormed()}.`;
}
