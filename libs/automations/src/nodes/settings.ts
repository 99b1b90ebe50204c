import { Refusal } from '@stagedoor/kernel';
import { z } from 'zod';

const NUMBER = /^[+-]?\d{1,15}(\.\d{1,15})?$/;
const DATA_KILOBYTES = 16;

export const Line = z
  .string()
  .trim()
  .max(500)
  .regex(/^\P{Cc}*$/u, 'must be one line without control characters');

export const Amount = z
  .union([z.number(), z.string().trim()], 'must be a number or a variable')
  .refine(
    (amount) => asNumber(amount) !== undefined || /^\{\{[^{}]+\}\}$/.test(String(amount)),
    'must be a number, or one variable such as {{amount}}',
  );

export const Data = z
  .record(z.string(), z.unknown())
  .refine(
    (data) => Buffer.byteLength(JSON.stringify(data)) <= DATA_KILOBYTES * 1024,
    `must be at most ${DATA_KILOBYTES} KB`,
  );

/** A node that has this setting is left out of a test unless it is true. */
export const runInTests = z
  .boolean()
  .optional()
  .describe('Whether it also acts in a run that a test event started.');

export const Key = z
  .string()
  .trim()
  .regex(
    /^[a-z][a-z\d_]{0,39}$/i,
    'must be up to 40 letters, digits and underscores, starting with a letter',
  );

export function asNumber(value: string | number): number | undefined {
  const text = String(value).trim();
  return NUMBER.test(text) ? Number(text) : undefined;
}

export function numberIn(value: string | number, setting: string): number {
  const number = asNumber(value);
  if (number === undefined) throw new Refusal('invalid_input', `${setting}: is not a number in this run.`);
  return number;
}

/** Makes some settings depend on a choice: those that it calls for are required, and those that it would ignore refused. */
export function byChoice<Schema extends z.ZodObject, Choice extends string>(
  schema: Schema,
  by: string,
  takes: Record<Choice, readonly string[]>,
  mayTake: Partial<Record<Choice, readonly string[]>> = {},
): Schema {
  const allowed = Object.fromEntries(
    (Object.keys(takes) as Choice[]).map((choice) => [
      choice,
      [...takes[choice], ...(mayTake[choice] ?? [])],
    ]),
  );
  const checked = schema.superRefine((settings, context) => {
    const choice = settings[by] as Choice;
    for (const name of new Set(Object.values(allowed).flat())) {
      const [required, given] = [takes[choice].includes(name), settings[name] !== undefined];
      if (required === given || (given && mayTake[choice]?.includes(name))) continue;
      context.addIssue({
        code: 'custom',
        path: [name],
        message: `${required ? 'is required' : 'has no use'} with ${choice}`,
      });
    }
  });
  return checked.meta({ dependsOn: { setting: by, takes: allowed } });
}
