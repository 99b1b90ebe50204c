import { expect, it } from '@jest/globals';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { canonical } from './seal';

it('what is sealed is written as the reference implementation of RFC 8785 writes it', () => {
  const values = fc.oneof(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.dictionary(fc.nat().map(String), fc.jsonValue(), { size: 'large' }),
  );

  fc.assert(
    fc.property(values, (value) => {
      expect(canonical(value)).toBe(canonicalize(value));
    }),
    { seed: 8785, numRuns: 300 },
  );
});
