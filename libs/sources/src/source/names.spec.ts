import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { fitNames } from './names';

const fit = (names, ...taken) => Object.fromEntries(fitNames('files', names, new Set(taken)));

it('a name that fits is kept, also ahead of one that only becomes alike', () => {
  expect(fit(['Read-File', 'read_file', 'get.Info'])).toEqual({
    read_file: 'files_read_file',
    'Read-File': expect.stringMatching(/^files_read_file_[0-9a-f]{6}$/),
    'get.Info': 'files_get_info',
  });
});

it('a long name is cut to 40 characters with a hash that is always the same', () => {
  const name = 'list_all_the_directories_that_are_allowed_with_their_sizes';
  expect(fit([name])[name]).toMatch(/^files_list_all_the_directories_th_[0-9a-f]{6}$/);
  expect(fit(['other', name])[name]).toBe(fit([name])[name]);
});

it('any names come out short, plain, distinct, and clear of those that are taken', () => {
  const name = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 60 }),
    fc.string({ unit: fc.constantFrom(...'aA-_'), maxLength: 2 }),
  );
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const fitted = [...fitNames('files', names, new Set(['files_a'])).values()];
    expect(new Set([...fitted, 'files_a']).size).toBe(names.length + 1);
    expect(fitted.filter((one) => !/^files_[a-z0-9_]{0,34}$/.test(one))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
