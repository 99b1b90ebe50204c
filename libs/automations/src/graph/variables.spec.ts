import { describe, expect, it } from '@jest/globals';
import { graphOf } from '@stagedoor/testing/graphs';
import { checkGraph } from './check-graph';
import { Nodes } from './graph';
import { settingsFor } from './variables';

const NASTY = '/ban "x" & {{user}}\n?a=b#<i>';
const filled = (type, settings, variables = { user: NASTY, amount: 7 }) =>
  settingsFor({ id: 'n', type, settings }, variables);
const check =
  (...chain) =>
  () => {
    const { nodes, edges } = graphOf(...chain);
    checkGraph({ nodes: Nodes.parse(nodes), edges });
  };
const RAID = ['event', { type: 'raid' }];

describe('a variable', () => {
  it('in chat stays one line, starts no slash command, and is not filled again', () => {
    expect(filled('chat_send', { text: '{{user}}' }).text).toBe('ban "x" & {{user}} ?a=b#<i>');
  });

  it('in an address stays within its part', () => {
    const url = new URL(filled('webhook', { url: 'https://example.com/a/{{user}}?q={{user}}' }).url);
    expect([url.pathname.split('/').map(decodeURIComponent), [...url.searchParams], url.hash]).toEqual([
      ['', 'a', NASTY],
      [['q', NASTY]],
      '',
    ]);
  });

  it.each(['..', '.'])('in a path cannot be “%s”, though in a query it can', (user) => {
    expect(() => filled('webhook', { url: 'https://example.com/a/{{user}}/b' }, { user })).toThrow(
      'out of its path',
    );
    expect(filled('webhook', { url: 'https://example.com/?q=/{{user}}' }, { user }).url).toBe(
      `https://example.com/?q=/${user}`,
    );
  });

  it('in JSON stays a string, or a number if it is one and stands alone', () => {
    const body = { '{{user}}': ['{{user}}', '{{ amount }}', '{{amount}}!', '{{tier}}', true] };
    expect(filled('webhook', { url: 'https://example.com', body }).body).toEqual({
      '{{user}}': [NASTY, 7, '7!', '', true],
    });
  });
});

it.each([
  ['{{usr}} in text, which is not one of {{channel}}, {{user}}', [RAID, ['chat_send', { text: '{{usr}}' }]]],
  ['{{user}} in text', [['manual'], ['chat_send', { text: '{{user}}' }]]],
  ['{{user.constructor}}', [RAID, ['chat_send', { text: '{{user.constructor}}' }]]],
  ['{{#user}}', [RAID, ['chat_send', { text: '{{#user}}x{{/user}}' }]]],
  ['without its end', [RAID, ['chat_send', { text: '{{user' }]]],
  ['{{n2.value}}', [RAID, ['chat_send', { text: '{{n2.value}}' }], ['counter', { name: 'raids' }]]],
  ['in tool, which takes no variables', [RAID, ['source_tool', { tool: '{{user}}' }]]],
  ['only after its host', [RAID, ['webhook', { url: 'https://{{user}}.example.com/' }]]],
  ['only after its host', [RAID, ['webhook', { url: 'https://example.com{{user}}' }]]],
  ['as a key', [RAID, ['webhook', { url: 'https://example.com', body: { '{{user}}': 1 } }]]],
  [
    'must be a number such as 1000',
    [RAID, ['condition', { value: '{{amount}}', test: 'at_least', other: '1,000' }]],
  ],
  ['works on a chat message', [RAID, ['chat_ban']]],
  ['is required with switch_scene', [RAID, ['obs', { request: 'switch_scene' }]]],
  ['has no use with skip', [RAID, ['music', { action: 'skip', volume: 5 }]]],
  ['must be a number, or one variable', [RAID, ['counter', { name: 'a', amount: 'lots' }]]],
  ['five fields', [['cron', { expression: '* * * * * *', timeZone: 'UTC' }]]],
  ['five fields', [['cron', { expression: 'H * * * *', timeZone: 'UTC' }]]],
  ['a time which comes', [['cron', { expression: '0 0 30 2 *', timeZone: 'UTC' }]]],
  ['must be a time zone', [['cron', { expression: '0 20 * * THU', timeZone: 'Berlin' }]]],
])('a graph is refused with “%s”', (cause, chain) => {
  expect(check(...chain)).toThrow(cause);
});
