import { MINUTE, SlidingWindow } from '@stagedoor/kernel';
import { z } from 'zod';
import { filter, penalty, rightsOfFilter } from './filter';
import { ruleKind } from './rule-kind';

/** Shorter messages, such as “GG” or “:)”, are not judged by their shares. */
const JUDGED_FROM = 15;

const Percent = z.int().min(1).max(100);

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function isOver(percent: number, part: number, whole: number): boolean {
  return whole >= JUDGED_FROM && part * 100 > whole * percent;
}

export const spamFilter = ruleKind({
  settings: z
    .strictObject({
      type: z.literal('spam_filter'),
      maxCapitalsPercent: Percent.default(70).describe('Of its letters. 100 allows any.'),
      maxSymbolsPercent: Percent.default(60).describe(
        'Of its characters, with emoji as symbols. 100 allows any.',
      ),
      maxRun: z.int().min(2).max(2000).default(15).describe('The same character in a row.'),
      maxRepeats: z.int().min(1).max(100).default(3).describe('The same message by one viewer in a minute.'),
      ...penalty,
    })
    .describe(
      `Catches shouting, walls of symbols and repetition. Shares count from ${JUDGED_FROM} characters on.`,
    ),
  nameOf: () => 'Spam filter',
  rightsOf: rightsOfFilter,
  behave(rule) {
    const run = new RegExp(String.raw`(\S)\1{${rule.maxRun}}`, 'u');
    const repeats = new SlidingWindow(rule.maxRepeats, MINUTE);
    return filter(rule, ({ platform, viewer, text, foldedText, at }) => {
      const said = `${platform} ${viewer} ${foldedText}`;
      const repeated = repeats.wait(said, at) > 0;
      repeats.use(said, at);
      return (
        repeated ||
        run.test(foldedText) ||
        isOver(rule.maxCapitalsPercent, count(text, /\p{Lu}/gu), count(text, /\p{L}/gu)) ||
        isOver(rule.maxSymbolsPercent, count(foldedText, /[^\p{L}\p{M}\p{N}\s]/gu), count(foldedText, /\S/gu))
      );
    });
  },
});
