import { describe, expect, it } from '@jest/globals';
import { chatLine, fold } from '@stagedoor/kernel';
import { kindOf, RuleSettings } from './rule-kinds';

function rule(given) {
  const settings = RuleSettings.parse(given);
  const behaviour = kindOf(settings).behave(settings);
  return (text, { seconds = 0, name = 'Viewer', ...rest } = {}) => {
    const message = {
      id: 'id',
      platform: 'irc',
      viewer: name,
      name,
      level: 'viewer',
      text,
      foldedText: fold(text),
      at: new Date(seconds * 1000),
      ...rest,
    };
    return (behaviour.catches ?? behaviour.answers)(message)?.map(
      (deed) => deed.operation ?? chatLine(deed.say, deed.variables),
    );
  };
}

describe('a command', () => {
  const hug = {
    type: 'command',
    command: ' !Hug',
    aliases: ['knuddel'],
    text: '{{user}} hugs {{target}}',
    cooldownSeconds: 0,
  };

  it.each([
    ['!hug', 'Viewer hugs Viewer'],
    ['!HUG @Ana now', 'Viewer hugs Ana'],
    ['!knuddel \u{e0000}', 'Viewer hugs Viewer'],
    ['!hug <b>&{{user}}', 'Viewer hugs <b>&{{user}}'],
    ['!hugs', undefined],
    ['say !hug', undefined],
  ])('answers %j with %j', (text, answer) => {
    expect(rule(hug)(text)?.[0]).toBe(answer);
  });

  it('never turns a viewer’s words into a slash command', () => {
    expect(rule({ ...hug, text: '{{args}}' })('!hug / /\u200b/ban Ana')).toEqual(['ban Ana']);
  });

  it('is for its level and those above', () => {
    const hear = rule({ ...hug, level: 'vip' });
    expect(['subscriber', 'vip', 'broadcaster'].map((level) => Boolean(hear('!hug', { level })))).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('rests for everyone, and longer for each viewer', () => {
    const hear = rule({ ...hug, cooldownSeconds: 5, viewerCooldownSeconds: 60 });
    const uses = [
      ['A', 0],
      ['B', 4],
      ['B', 5],
      ['A', 30],
      ['A', 60],
    ];
    expect(uses.map(([name, seconds]) => Boolean(hear('!hug', { name, seconds })))).toEqual([
      true,
      false,
      true,
      false,
      true,
    ]);
  });

  it.each(['{{usr}}', '{{#user}}x{{/user}}', '{{> other}}', '{{user', '{{constructor}}'])(
    'cannot be saved with %s',
    (text) => {
      expect(RuleSettings.safeParse({ ...hug, text }).error.message).toContain(
        'which is not one of {{user}}',
      );
    },
  );
});

describe.each([
  [
    { type: 'link_filter', allowedDomains: ['https://www.Example.com/page', '*.clips.tv'] },
    [
      'http://spam.test/x',
      'go to spam.com',
      'buy.xyz now',
      'example.com.evil.net',
      'notexample.com',
      'https://example.com@evil.net',
      'ｓｐａｍ．ｃｏｍ',
      'spam\u200b.com',
      '1.2.3.4/x',
      '👉spam.net👈',
      'look:spam.net',
      'here...spam.net',
      '_spam.net_',
      '-spam.net',
      '@spam.net',
      'xhttps://spam.net',
      'https://example.com/,https://spam.net',
    ],
    [
      'see example.com/a_b/file.zip?x=1',
      '(example.com)',
      'https://a.clips.tv',
      'hello.there',
      'v1.2 is out',
      'wait...what',
    ],
  ],
  [
    { type: 'word_filter', words: ['ass', 'buy followers', 'spam*', 'c++', '马鹿'] },
    ['you ASS!', 'Buy   Followers', 'spammer', 'ás\u200bs', '𝐚𝐬𝐬', 'learn c++now', '你是马鹿吗'],
    ['class', 'assume', 'antispam', 'c is fine'],
  ],
  [
    { type: 'spam_filter' },
    ['WHY IS NOBODY LISTENING', '!?!?!?!?#$%^&*()!?', 'n' + 'o'.repeat(16)],
    ['GG WP', ':) :)', 'A normal sentence, with NASA in it.', 'これは普通の文章ですがどうでしょうか。'],
  ],
])('a filter like %j', (settings, caught, passed) => {
  it.each(caught)('catches %j', (text) => {
    expect(rule(settings)(text)).toEqual(['chat_delete']);
  });

  it.each(passed)('lets %j pass', (text) => {
    expect(rule(settings)(text)).toBeUndefined();
  });

  it('spares moderators and those who are exempt, but nobody who only looks like them', () => {
    const hear = rule({ ...settings, exemptViewers: ['@Friend'] });
    const authors = [{ level: 'moderator' }, { name: 'friend' }, { name: 'Fríend' }, { level: 'vip' }];
    expect(authors.map((author) => Boolean(hear(caught[0], author)))).toEqual([false, false, true, true]);
  });
});

it('the spam filter catches a viewer’s fourth message alike in a minute', () => {
  const hear = rule({ type: 'spam_filter' });
  expect([0, 1, 2, 3, 70].map((seconds) => Boolean(hear('first', { seconds })))).toEqual([
    false,
    false,
    false,
    true,
    false,
  ]);
});

it('a filter warns at most every ten seconds, and punishes a burst once', () => {
  const hear = rule({ type: 'word_filter', words: ['bad'], action: 'timeout', warning: 'Easy, {{user}}.' });
  expect([0, 1, 5].map((seconds) => hear('bad', { seconds }))).toEqual([
    ['chat_timeout', 'Easy, Viewer.'],
    [],
    ['chat_timeout'],
  ]);
});
