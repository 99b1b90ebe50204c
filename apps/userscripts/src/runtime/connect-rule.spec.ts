import { expect, it } from '@jest/globals';
import { mayConnect } from './connect-rule';

it.each([
  [[], 'https://page.example/', true],
  [[], 'https://page.example:8443/', false],
  [['self'], 'https://page.example:8443/api', true],
  [['self'], 'https://other.example/', false],
  [['API.example'], 'https://v2.api.example:8443/', true],
  [['https://api.example/'], 'https://api.example/', true],
  [['api.example'], 'https://notapi.example/', false],
  [['api.example'], 'https://api.example.other.example/', false],
  [['localhost:3000'], 'http://localhost:4700/', false],
  [['*'], 'https://any.example/', true],
  [['*'], 'chrome-extension://abc/options.html', false],
])('whether @connect %j reaches %s is %s', (allowed, url, expected) => {
  expect(mayConnect(allowed, new URL(url), 'https://page.example/')).toBe(expected);
});
