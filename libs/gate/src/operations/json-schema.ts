import { z } from 'zod';

interface ObjectSchema {
  type: 'object';
  [keyword: string]: unknown;
}

/** Self-contained, with an object at the root and no `$ref`: several clients reject anything else. */
export function jsonSchemaOf(schema: z.ZodObject, io: 'input' | 'output'): ObjectSchema {
  const json = z.toJSONSchema(schema, { io, reused: 'inline', cycles: 'throw' });
  delete json.$schema;
  return { ...json, type: 'object' };
}
