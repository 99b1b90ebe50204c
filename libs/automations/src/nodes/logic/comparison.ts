import { fold } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType, type Result } from '../node-type';
import { asNumber, Line } from '../settings';

type Test = (value: string, other: string) => boolean;

function asNumbers(test: (value: number, other: number) => boolean): Test {
  return (value, other) => test(asNumber(value) ?? NaN, asNumber(other) ?? NaN);
}

const equals: Test = (value, other) => value === other || asNumbers((a, b) => a === b)(value, other);

const TESTS = {
  equals,
  differs_from: (value, other) => !equals(value, other),
  contains: (value, other) => value.includes(other),
  starts_with: (value, other) => value.startsWith(other),
  at_least: asNumbers((a, b) => a >= b),
  at_most: asNumbers((a, b) => a <= b),
  above: asNumbers((a, b) => a > b),
  below: asNumbers((a, b) => a < b),
} satisfies Record<string, Test>;

const Side = z.union([z.number(), Line], 'must be a number or a line of text');

const settings = z
  .strictObject({
    value: Side.describe('Usually a variable, such as {{amount}}.'),
    test: z
      .enum(Object.keys(TESTS) as (keyof typeof TESTS)[])
      .describe('Case and accents do not matter. What is not a number fails each test for numbers.'),
    other: Side.default(''),
  })
  .superRefine((given, context) => {
    const forNumbers = ['at_least', 'at_most', 'above', 'below'].includes(given.test);
    for (const side of ['value', 'other'] as const) {
      if (forNumbers && !String(given[side]).includes('{{') && asNumber(given[side]) === undefined)
        context.addIssue({
          code: 'custom',
          path: [side],
          message: `must be a number such as 1000 or 2.5, or a variable, for ${given.test}`,
        });
    }
  });

const comparison = {
  settings,
  templates: { value: 'text', other: 'text' },
  decide({ value, test, other }: z.output<typeof settings>): Result {
    return TESTS[test](fold(String(value)), fold(String(other)))
      ? { detail: 'It holds.' }
      : { detail: 'It does not hold.', answer: 'no' };
  },
} as const;

export const condition = nodeType({
  type: 'condition',
  title: 'Condition',
  summary: 'Goes on only if a comparison holds.',
  ...comparison,
});

export const branch = nodeType({
  type: 'branch',
  title: 'Branch',
  summary: 'Goes on along its edges for yes if a comparison holds, and along those for no if not.',
  forks: true,
  ...comparison,
});
