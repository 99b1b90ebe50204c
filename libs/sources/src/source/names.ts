import { createHash } from 'node:crypto';
import { z } from 'zod';

/** Clients add a prefix of their own, and stop at 60 or 64 characters. */
const LONGEST = 40;
const SUFFIX = 7;

export const Namespace = z
  .string()
  .trim()
  .regex(/^[a-z0-9_]{1,32}$/, 'must be 1 to 32 of a-z, digits and _');

/** The name under which each of a source's things is offered. Those that fit as they are have the first claim. */
export function fitNames(
  namespace: string,
  names: readonly string[],
  taken: ReadonlySet<string>,
): Map<string, string> {
  const fitted = new Map<string, string>();
  const held = new Set(taken);
  const claim = (name: string, wish: string): void => {
    if (fitted.has(name) || wish.length > LONGEST || held.has(wish)) return;
    fitted.set(name, wish);
    held.add(wish);
  };
  const cleaned = (name: string): string => `${namespace}_${name.toLowerCase().replace(/[^a-z0-9_]/gu, '_')}`;

  for (const name of names.filter((one) => cleaned(one) === `${namespace}_${one}`))
    claim(name, cleaned(name));
  for (const name of names) {
    claim(name, cleaned(name));
    for (let attempt = 0; !fitted.has(name); attempt++) {
      const hash = createHash('sha256').update(`${namespace} ${name} ${attempt}`).digest('hex');
      claim(name, `${cleaned(name).slice(0, LONGEST - SUFFIX)}_${hash.slice(0, SUFFIX - 1)}`);
    }
  }
  return fitted;
}
