import fc from 'fast-check';
import { HOSTILE } from './furnish';

/** As much of JSON Schema as the operations use. */
interface Schema {
  readonly type?: string;
  readonly properties?: Record<string, Schema>;
  readonly required?: string[];
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly anyOf?: Schema[];
  readonly oneOf?: Schema[];
  readonly enum?: unknown[];
  readonly const?: unknown;
  readonly format?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minItems?: number;
  readonly maxLength?: number;
}

/** None is a host's name or a port, so none sends the server anywhere. */
export const badText = fc.constantFrom(
  '',
  ' ',
  'a\0b',
  '\ud83d',
  HOSTILE,
  'a\r\nSet-Cookie: b=c',
  '% _\\',
  '$& $1',
  '(a+)+$ [',
  '\u202e \ufeff',
  '👩‍👩‍👧 '.repeat(40),
  'x '.repeat(40_000),
  '0000-00-00 ',
  '+275760-09-13T00:00:00Z',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59',
  'javascript:alert(1)',
  '{{ a',
);

export const badValue: fc.Arbitrary<unknown> = fc.oneof(
  { weight: 3, arbitrary: badText },
  { weight: 1, arbitrary: fc.constantFrom(-1, 0, 1.5, 2 ** 31, 2 ** 53 - 1, -1e308, 1e308) },
  {
    weight: 1,
    arbitrary: fc.constantFrom<unknown>(
      null,
      true,
      [],
      [null],
      [[]],
      {},
      { toString: 1, length: 1e9 },
      JSON.parse('{"__proto__": {"admin": true}}'),
    ),
  },
);

/** Fields that say where the server connects to. They hold a known value or one that is refused, and never a default. */
const DESTINATIONS = ['host', 'port', 'url', 'issuer'];

/**
 * Input that follows a schema but for a few places, so that it gets past the first check. `known` has good values by a
 * field's name, such as ids that exist.
 */
export function badInput(schema: Schema, known: Record<string, unknown>, field = ''): fc.Arbitrary<unknown> {
  const good = goodInput(schema, known, field);
  return field === ''
    ? good
    : fc.oneof({ weight: field === 'channel' ? 30 : 5, arbitrary: good }, { weight: 1, arbitrary: badValue });
}

function goodInput(schema: Schema, known: Record<string, unknown>, field: string): fc.Arbitrary<unknown> {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return fc.oneof(...options.map((option) => goodInput(option, known, field)));
  if ('const' in schema) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'object') return objectOf(schema, known);
  if (schema.type === 'array') {
    const minLength = schema.minItems ?? 0;
    return fc.array(badInput(schema.items ?? {}, known, field.replace(/s$/, '')), {
      minLength,
      maxLength: minLength + 2,
    });
  }
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'null') return fc.constant(null);
  if (DESTINATIONS.includes(field)) return fc.constant(known[field]);
  if (schema.type === 'integer' || schema.type === 'number')
    return fc.constantFrom(schema.minimum ?? 1, schema.maximum ?? 1e15, Math.max(1, schema.minimum ?? 1));
  if (field in known) return fc.constant(known[field]);
  if (schema.format === 'date-time') return fc.constant('2026-01-01T00:00:00Z');
  return fc.constantFrom(
    'word',
    'constructor',
    '__proto__',
    'w'.repeat(Math.min(schema.maxLength ?? 10, 10_000)),
  );
}

function objectOf(
  { properties, required = [], additionalProperties }: Schema,
  known: Record<string, unknown>,
): fc.Arbitrary<unknown> {
  if (!properties) {
    const values = typeof additionalProperties === 'object' ? additionalProperties : {};
    return fc.dictionary(
      fc.oneof(fc.constantFrom('word', 'constructor', '__proto__'), badText),
      badInput(values, known, 'value'),
      { maxKeys: 2 },
    );
  }
  const fields = Object.entries(properties).map(
    ([name, field]) => [name, badInput(field, known, name)] as const,
  );
  const requiredKeys = Object.keys(properties).filter(
    (name) => required.includes(name) || DESTINATIONS.includes(name),
  );
  return fc.record(Object.fromEntries(fields), { requiredKeys });
}

/** The same values in every run, unless BAD_INPUT_SEED says otherwise. BAD_INPUT_TIMES asks for more. */
export function sample<Value>(arbitrary: fc.Arbitrary<Value>, count: number, name = ''): Value[] {
  const { BAD_INPUT_SEED = '1', BAD_INPUT_TIMES = '1' } = process.env;
  const seed = Buffer.from(name).reduce((sum, byte) => (sum * 31 + byte) | 0, Number(BAD_INPUT_SEED));
  return fc.sample(arbitrary, { seed, numRuns: count * Number(BAD_INPUT_TIMES) });
}
