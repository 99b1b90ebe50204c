import { z } from 'zod';
import { fold } from './text';

const Phrase = z
  .string()
  .trim()
  .max(100)
  .refine((word) => fold(word.replace(/^\*|\*$/g, '')) !== '', 'must not be empty');

export const Phrases = z
  .array(Phrase)
  .min(1)
  .describe('Whole words or phrases. A * at either end also finds it inside a longer word.');

/** A letter or digit of a script that puts spaces between its words. */
const SPACED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]`;
const [ENDS_IN_LETTER, STARTS_WITH_LETTER] = [new RegExp(`${SPACED}$`, 'u'), new RegExp(`^${SPACED}`, 'u')];

/** Tells whether a message holds one of some phrases, with one pattern for each way that they can be open at their ends. */
export function phraseFinder(words: readonly string[]): (foldedText: string) => boolean {
  const shapes = new Map<string, Set<string>>();
  for (const word of words) {
    const core = fold(word.replace(/^\*|\*$/g, ''));
    const start = !word.startsWith('*') && STARTS_WITH_LETTER.test(core) ? `(?<!${SPACED})` : '';
    const end = !word.endsWith('*') && ENDS_IN_LETTER.test(core) ? `(?!${SPACED})` : '';
    const shape = `${start}(?:#)${end}`;
    shapes.set(shape, (shapes.get(shape) ?? new Set()).add(core.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')));
  }
  const patterns = [...shapes].map(
    ([shape, cores]) =>
      new RegExp(
        shape.replace('#', () => [...cores].join('|')),
        'u',
      ),
  );
  return (foldedText) => patterns.some((pattern) => pattern.test(foldedText));
}
