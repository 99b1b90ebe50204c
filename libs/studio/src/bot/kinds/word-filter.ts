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

function finderOf(word: string): (text: string) => boolean {
  const core = fold(word.replace(/^\*|\*$/g, ''));
  const closedStart = !word.startsWith('*') && STARTS_WITH_LETTER.test(core);
  const closedEnd = !word.endsWith('*') && ENDS_IN_LETTER.test(core);
  return (text) => {
    for (let at = text.indexOf(core); at >= 0; at = text.indexOf(core, at + 1)) {
      const [before, after] = [
        text.slice(Math.max(0, at - 2), at),
        text.slice(at + core.length, at + core.length + 2),
      ];
      if (!(closedStart && ENDS_IN_LETTER.test(before)) && !(closedEnd && STARTS_WITH_LETTER.test(after)))
        return true;
    }
    return false;
  };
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
    const finders = rule.words.map(finderOf);
    return filter(rule, ({ foldedText }) => finders.some((isIn) => isIn(foldedText)));
  },
});
