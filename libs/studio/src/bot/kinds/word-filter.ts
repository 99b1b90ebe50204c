import { phraseFinder, Phrases } from '@stagedoor/kernel';
import { z } from 'zod';
import { filter, penalty, rightsOfFilter } from './filter';
import { ruleKind } from './rule-kind';

export const wordFilter = ruleKind({
  settings: z
    .strictObject({ type: z.literal('word_filter'), words: Phrases.max(1000), ...penalty })
    .describe('Catches words, whatever their case and accents.'),
  nameOf: () => 'Word filter',
  rightsOf: rightsOfFilter,
  behave(rule) {
    const finds = phraseFinder(rule.words);
    return filter(rule, ({ foldedText }) => finds(foldedText));
  },
});
