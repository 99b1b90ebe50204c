import { expect, it } from '@jest/globals';
import { readAddress, readHeaders } from './typed';

it('headers read the same however they are spaced', () => {
  expect(readHeaders('\uFEFFAuthorization:\tBearer a:b \r\n\r\n X-Key : k')).toEqual([
    ['Authorization', 'Bearer a:b'],
    ['X-Key', 'k'],
  ]);
});

it.each(['Bearer abc', 'X-Key:', 'X-Key: “k”'])('“%s” is refused by its line', (line) => {
  expect(() => readHeaders(`A: b\n${line}`)).toThrow('Line 2');
});

it.each([
  ['localhost:4700/mcp', 'must start with'],
  ['https://me:secret@example.com/', 'password'],
])('the address %s is refused in words', (typed, words) => {
  expect(() => readAddress(typed)).toThrow(words);
});
