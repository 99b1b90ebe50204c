import { describe, expect, it } from '@jest/globals';
import { erasable, event } from '@stagedoor/kernel';
import { z } from 'zod';
import { EventCatalogue } from './event-catalogue';

const Renamed = event('Renamed', '', { name: erasable(z.string().optional(), 'Unnamed'), size: z.int() });
const Measured = event('Measured', '', { millimetres: z.int() }, [
  ({ metres }) => ({ centimetres: metres * 100 }),
  ({ centimetres }) => ({ millimetres: centimetres * 10 }),
]);
const catalogue = new EventCatalogue([Renamed, Measured]);
const envelope = {
  actor: { kind: 'person' },
  person: 'p',
  connection: null,
  channel: 'c',
  at: new Date(0),
  call: 'call',
};

describe('an event with personal text', () => {
  const renamed = { ...Renamed({ name: 'Night Owls', size: 3 }), ...envelope };
  const { row, content } = catalogue.encode(renamed);

  it('keeps the text out of its row', () => {
    expect(JSON.stringify(row)).not.toContain('Night Owls');
    expect(content).toMatchObject({ id: row.content_id, fields: { name: 'Night Owls' } });
  });

  it('reads back whole', () => {
    expect(catalogue.decode({ ...row, fields: content.fields })).toEqual(renamed);
  });

  it('reads with a placeholder once the text is erased', () => {
    expect(catalogue.decode({ ...row, fields: null }).data).toEqual({ name: 'Unnamed', size: 3 });
  });

  it('has a digest from which the text cannot be guessed', () => {
    expect(catalogue.encode(renamed).row.content_digest).not.toBe(row.content_digest);
  });

  it('gains no placeholder for a field that it never had', () => {
    const sparse = catalogue.encode({ ...Renamed({ size: 3 }), ...envelope });
    expect(catalogue.decode({ ...sparse.row, fields: null }).data).toEqual({ size: 3 });
  });
});

describe('a stored event', () => {
  const stored = (schema_version, data) => ({ ...envelope, type: 'Measured', schema_version, data });

  it.each([
    [1, { metres: 2 }],
    [2, { centimetres: 200 }],
    [3, { millimetres: 2000 }],
  ])('of version %i is read in today’s shape', (version, data) => {
    expect(catalogue.decode(stored(version, data)).data).toEqual({ millimetres: 2000 });
  });

  it('from a newer release is refused rather than misread', () => {
    expect(() => catalogue.decode(stored(4, {}))).toThrow('written by a newer release');
    expect(() => catalogue.decode({ ...stored(1, {}), type: 'Teleported' })).toThrow(
      'unknown to this release',
    );
  });
});
