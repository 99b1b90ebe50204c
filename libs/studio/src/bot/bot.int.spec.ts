import { describe, expect, it, jest } from '@jest/globals';
import { Leftovers } from '@stagedoor/connections';
import { MINUTE } from '@stagedoor/kernel';
import { advanceClock, eventually, LiveChannel, useServer } from '@stagedoor/testing';
import { BotActor } from './bot-actor';
import { RuleStore } from './rule-store';
import { Rulebook } from './rulebook';
import { TimedMessages } from './timed-messages';

const server = useServer();
const hello = {
  type: 'command',
  command: 'hello',
  text: 'Hello {{user}}, welcome to {{channel}}',
  cooldownSeconds: 0,
};
const links = (action, rest) => ({ type: 'link_filter', action, ...rest });

async function withBot(groups) {
  const live = await LiveChannel.open(server, groups);
  const say = async (...message) => {
    await live.say(...message);
    await server.get(BotActor).rest();
  };
  return { ...live, say };
}

it('a command answers where it was typed, on the record of the app that made it', async () => {
  const { owner, assistant, app, say, posted } = await withBot(['read', 'bot', 'chat_send']);
  await app('bot_rule_create', { settings: hello });
  await say('!hello', 'Ana');
  expect(await posted()).toEqual([expect.stringMatching(/^Hello Ana, welcome to \w/)]);
  expect((await app('bot_rule_list')).items).toMatchObject([
    { name: '!hello', sponsors: ['Test Assistant'], problem: null },
  ]);
  expect(await owner.list('activity_list', { by: 'bot' })).toMatchObject([
    { tool: 'chat_send', connection: assistant.connection },
  ]);
});

it('a read of the rules that failed is not remembered', async () => {
  const { channel, person } = await withBot();
  await person('bot_rule_create', { settings: hello });
  const failing = jest.spyOn(server.get(RuleStore), 'page').mockRejectedValueOnce(new Error('It broke off.'));

  await expect(server.get(Rulebook).of(channel)).rejects.toThrow('broke off');
  expect(await server.get(Rulebook).of(channel)).toHaveLength(1);
  failing.mockRestore();
});

it('two commands cannot share a word', async () => {
  const { person } = await withBot();
  await person('bot_rule_create', { settings: hello });
  await expect(
    person('bot_rule_create', { settings: { ...hello, command: 'hi', aliases: ['HELLO'] } }),
  ).rejects.toThrow('has !hello already');
});

it('what Stagedoor sent sets off no command and no filter, whoever had it sent', async () => {
  const { app, person, say, list, posted } = await withBot();
  for (const settings of [hello, { ...hello, command: 'echo', text: '{{args}}' }, links('delete')])
    await person('bot_rule_create', { settings });
  await app('chat_send', { text: '!hello spam.com' });
  await say('!echo !hello');
  expect(await posted()).toEqual(['!hello spam.com', '!hello']);
  expect((await list('chat_read')).filter(({ deleted }) => deleted)).toEqual([]);
});

it('a reply that is too long for the platform is cut to fit', async () => {
  const { person, say, posted } = await withBot();
  await person('bot_rule_create', { settings: { ...hello, text: '{{args}} {{args}}' } });
  await say(`!hello ${'ab'.repeat(200)}`);
  expect((await posted())[0]).toMatch(/^.{499}…$/);
});

it('a message that filters caught is punished once, by the harshest, and sets off no command', async () => {
  const { person, say, list, posted } = await withBot();
  for (const settings of [hello, links('delete'), links('timeout', { warning: 'No links, {{user}}.' })])
    await person('bot_rule_create', { settings });
  await say('!hello spam.com', 'Troll');
  expect(await posted()).toEqual(['No links, Troll.']);
  expect(await list('chat_ban_list', { platform: 'practice' })).toMatchObject([
    { until: expect.any(String) },
  ]);
});

describe('an app gains nothing through the bot', () => {
  const RULES = [
    ['chat:send', hello],
    ['chat:send', { type: 'timed_message', text: 'Hi', everyMinutes: 1 }],
    ['chat:send', { type: 'event_reply', event: 'follow', text: 'Hi' }],
    ['chat:delete', links('delete')],
    ['chat:timeout', { type: 'word_filter', words: ['a'], action: 'timeout' }],
    ['chat:ban', { type: 'spam_filter', action: 'ban' }],
  ];

  it.each(RULES)('without %s, it cannot make, change or switch on %j', async (right, settings) => {
    const { app, person } = await withBot(['bot']);
    const refusal = { code: 'right_not_granted', message: expect.stringContaining(right) };
    await expect(app('bot_rule_create', { settings })).rejects.toMatchObject(refusal);
    const { id: rule } = await person('bot_rule_create', { settings });
    await expect(app('bot_rule_update', { rule, name: 'Mine' })).rejects.toMatchObject(refusal);
    await app('bot_rule_set_enabled', { rule, enabled: false });
    await expect(app('bot_rule_set_enabled', { rule, enabled: true })).rejects.toMatchObject(refusal);
  });

  it('a filter’s warning needs chat:send, and a reply to events the right to read them', async () => {
    await expect(
      (await withBot(['bot', 'moderation'])).app('bot_rule_create', {
        settings: links('ban', { warning: 'Bye' }),
      }),
    ).rejects.toThrow('chat:send');
    await expect(
      (await withBot(['bot', 'chat_send'])).app('bot_rule_create', { settings: RULES[2][1] }),
    ).rejects.toThrow('events:read');
  });

  it('its rule is blocked, with the reason, while its write switch is off', async () => {
    const { owner, channel, assistant, app, say, list, posted } = await withBot();
    await app('bot_rule_create', { settings: hello });
    await owner.call('connection_set_write', { connection: assistant.connection, channel, write: false });
    await say('!hello');
    expect([await posted(), await list('bot_rule_list')]).toMatchObject([
      [],
      [{ enabled: true, blocked: expect.stringContaining('Write & change') }],
    ]);
  });
});

describe('a disconnect', () => {
  it('lists and switches off what the app made or changed, and the person can take it back', async () => {
    const {
      owner,
      assistant: { connection },
      app,
      person,
      say,
      list,
      posted,
    } = await withBot();
    await app('bot_rule_create', { settings: hello });
    const { id: rule } = await person('bot_rule_create', { settings: links('delete') });
    await person('bot_rule_create', { settings: { type: 'spam_filter' } });
    await app('bot_rule_update', { rule, settings: links('ban') });
    expect(await owner.list('connection_leftovers', { connection })).toMatchObject([
      { kind: 'bot-rule', name: 'Link filter' },
      { name: '!hello' },
    ]);

    await owner.call('connection_disconnect', { connection });
    await eventually(async () =>
      expect((await list('bot_rule_list')).map(({ enabled }) => enabled)).toEqual([true, false, false]),
    );
    await eventually(async () =>
      expect((await owner.list('notice_list'))[0].text).toContain('“Link filter” and “!hello”'),
    );
    await owner.call('connection_adopt', { connection });
    await say('!hello');
    expect(await posted()).toHaveLength(1);
  });

  it('stops a rule at once, before the cascade and on a node that still has it in its book', async () => {
    const { owner, channel, assistant, app, say, posted } = await withBot();
    await app('bot_rule_create', { settings: hello });
    const stale = jest
      .spyOn(server.get(Rulebook), 'of')
      .mockResolvedValue(await server.get(Rulebook).of(channel));
    const late = jest.spyOn(server.get(Leftovers), 'release').mockResolvedValue();
    await owner.call('connection_disconnect', { connection: assistant.connection });
    await say('!hello');
    for (const spy of [stale, late]) spy.mockRestore();
    expect(await posted()).toEqual([]);
    expect(await owner.list('activity_list', { by: 'bot' })).toMatchObject([{ code: 'connection_ended' }]);
  });
});

it('a timed message waits for its interval and for its lines of chat', async () => {
  const { person, say, posted } = await withBot();
  await person('bot_rule_create', {
    settings: { type: 'timed_message', text: 'Drink water', everyMinutes: 5, minLines: 2 },
  });
  await person('bot_rule_create', {
    settings: { type: 'timed_message', text: 'Live!', everyMinutes: 1, minLines: 0, onlyWhenLive: true },
  });
  const after = async (minutes, ...lines) => {
    for (const line of lines) await say(line);
    advanceClock(minutes * MINUTE);
    await server.get(TimedMessages).postWhatIsDue();
    await server.get(BotActor).rest();
    return (await posted()).length;
  };
  expect([await after(4, 'a'), await after(2)]).toEqual([0, 0]);
  await after(1, 'b');
  await eventually(async () => expect(await posted()).toEqual(['Drink water']));
  expect(await after(6)).toBe(1);
});
