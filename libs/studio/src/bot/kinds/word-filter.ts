import { z } from 'zod';
import { fold } from '../../chat/text';
import { filter, penalty, rightsOfFilter } from './filter';
import { ruleKind } from './rule-kind';

const Word = z
  .string()
  .trim()
  .max(100)
  .refine((word) => fold(word.replace(/^\*|\*$/g, '')) !== '', 'must not be empty');

/** A letter or digit of a script that puts spaces between its words. */
const SPACED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]`;
const [ENDS_IN_LETTER, STARTS_WITH_LETTER] = [new RegExp(`${SPACED}$`, 'u'), new RegExp(`^${SPACED}`, 'u')];

/** One pattern for each way that words can be open or closed at their ends. */
function patternsOf(words: readonly string[]): RegExp[] {
  const shapes = new Map<string, Set<string>>();
  for (const word of words) {
    const core = fold(word.replace(/^\*|\*$/g, ''));
    const start = !word.startsWith('*') && STARTS_WITH_LETTER.test(core) ? `(?<!${SPACED})` : '';
    const end = !word.endsWith('*') && ENDS_IN_LETTER.test(core) ? `(?!${SPACED})` : '';
    const shape = `${start}(?:#)${end}`;
    shapes.set(shape, (shapes.get(shape) ?? new Set()).add(core.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')));
  }
  return [...shapes].map(
    ([shape, cores]) =>
      new RegExp(
        shape.replace('#', () => [...cores].join('|')),
        'u',
      ),
  );
}

export const wordFilter = ruleKind({
  settings: z
    .strictObject({
      type: z.literal('word_filter'),
      words: z
        .array(Word)
        .min(1)
        .max(1000)
        .describe('Whole words or phrases. A * at either end also finds it inside a longer word.'),
      ...penalty,
    })
    .describe('Catches words, whatever their case and accents.'),
  nameOf: () => 'Word filter',
  rightsOf: rightsOfFilter,
  behave(rule) {
    const patterns = patternsOf(rule.words);
    return filter(rule, ({ foldedText }) => patterns.some((pattern) => pattern.test(foldedText)));
  },
});
