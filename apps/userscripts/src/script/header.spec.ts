import { describe, expect, it } from '@jest/globals';
import { abilitiesOf, readHeader } from './header';
import { compileRules, covers } from './url-rules';

const scriptOf = (...tags) =>
  ['// ==UserScript==', ...tags.map((tag) => `// @${tag}`), '// ==/UserScript==', 'go();'].join('\n');
const CLEAN = scriptOf(
  'name Two words',
  'match https://example.com/*',
  'grant GM_getValue',
  'resource logo a.png',
  'noframes',
);

describe('a header', () => {
  it.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['tabs', CLEAN.replace(/(\/\/|@\w+|logo) /g, '$1\t\t')],
    ['no-break spaces', CLEAN.replace(/(\/\/|@\w+) /g, '$1\u00a0')],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['a translated name first', CLEAN.replace('// @name', '// @name:de Zwei Wörter\n// @name')],
    ['indents, blank lines and trailing spaces', `/* MIT */\n${CLEAN.replaceAll('\n', '  \n\n  ')}`],
    ['capitals and no space after the slashes', CLEAN.replace('@match', '@Match').replaceAll('// ', '//')],
    ['a tag below it', `${CLEAN}\n// @grant GM_xmlhttpRequest`],
  ])('reads the same with %s', (_, code) => {
    expect(readHeader(code)).toEqual({ ...readHeader(CLEAN), errors: [], warnings: [] });
  });

  it.each([
    ['go();', 'no header'],
    [CLEAN.replace('// ==/UserScript==', ''), 'no header'],
    [scriptOf('match *://*/*'), 'no @name'],
    [scriptOf('name A', 'match https://example.com'), 'not a match pattern'],
    [scriptOf('name A', 'exclude-match https://ex*ple.com/'), 'not a match pattern'],
    [scriptOf('name A', 'include /(/'), 'not a regular expression'],
  ])('is refused in words: %#', (code, words) => {
    expect(readHeader(code).errors).toEqual([expect.stringContaining(words)]);
  });

  it('warns of what it will not do as written, and lets @grant none win', () => {
    const { header, warnings } = readHeader(
      scriptOf(
        'name A',
        'grant none',
        'grant GM_setValue',
        'grant GM_cookie',
        'run-at never',
        'resource lonely',
        '__proto__ x',
      ),
    );
    expect(abilitiesOf(header)).toEqual([]);
    expect(warnings.join()).toMatch(/lonely.*never.*every page.*do not count.*GM_cookie.*__proto__/);
  });
});

it.each([
  ['match *://*.example.com/*', 'https://example.com/', true],
  ['match *://*.example.com/*', 'http://a.b.example.com:8080/x?y#z', true],
  ['match *://*.example.com/*', 'https://notexample.com/', false],
  ['match *://*.example.com/*', 'https://other.test/a.example.com/', false],
  ['match http*://Bücher.example/ä*', 'https://xn--bcher-kva.example/%C3%A4x', true],
  ['match http://localhost:3000/*', 'http://localhost:3001/', false],
  ['match https://example.com/a', 'https://example.com/a?b', false],
  ['match <all_urls>', 'chrome://settings/', false],
  ['include https://*.example.com/*', 'https://other.test/?to=a.example.com/', false],
  ['include http*://example.com/a?b=*', 'https://example.com/a?b=1', true],
  ['include *example*', 'https://example.com/', true],
  [String.raw`include /^https:\/\/[a-z]+\.com/`, 'https://example.com/', true],
  ['exclude */admin*', 'https://example.com/admin', false],
  ['exclude */admin*', 'https://example.com/', true],
  ['exclude *#/inbox*', 'https://example.com/#/inbox', false],
  ['match https://example.com/#/inbox*', 'https://example.com/#/inbox/1', true],
  ['match https://example.com/#/inbox*', 'https://example.com/#/sent', false],
])('whether @%s covers %s is %s', (tag, url, expected) => {
  expect(covers(compileRules(readHeader(scriptOf('name A', tag)).header), url)).toBe(expected);
});
