import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { events } from '../areas';

/** Rows as they were stored. Once a release has written one, its line never changes. */
const examples = readFileSync(new URL('../../fixtures/events.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const schemaOf = (type) => events.schemas.find((one) => one.type === type).schema;

it('every version of every type of event has an example in fixtures/events.jsonl', () => {
  const kept = examples.map(({ type, schema_version }) => `${type} ${schema_version}`);
  const needed = events.schemas.flatMap(({ type, upcasts }) =>
    Array.from({ length: upcasts.length + 1 }, (_, index) => `${type} ${index + 1}`),
  );

  expect(needed.filter((one) => !kept.includes(one))).toEqual([]);
});

it.each(examples)(
  '$type of version $schema_version is read with nothing lost, and also once it is erased',
  (row) => {
    const [whole, erased] = [events.decode(row).data, events.decode({ ...row, fields: null }).data];

    expect(schemaOf(row.type).parse(whole)).toEqual(whole);
    expect(Object.keys(schemaOf(row.type).parse(erased)).sort()).toEqual(Object.keys(whole).sort());
  },
);
