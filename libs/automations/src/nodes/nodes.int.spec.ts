import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { MINUTE } from '@stagedoor/kernel';
import {
  advanceClock,
  connect,
  eventually,
  graphOf,
  LiveChannel,
  Receiver,
  Upstream,
  useServer,
  withSource,
} from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
let receiver;
beforeAll(async () => {
  receiver = await Receiver.start();
});
afterAll(() => receiver.close());

const say = (text) => ['chat_send', { text }];
const on = (command, more) => ['chat_command', { command, ...more }];

describe('chat', () => {
  it('sets off a command by its aliases and levels, with its variables, and never by what Stagedoor says', async () => {
    const live = await LiveChannel.open(server);
    const automation = await live.build(
      graphOf(
        on('so', { aliases: ['shout'], level: 'vip' }),
        say('!so {{target}} from {{user}} in {{channel}}'),
      ),
    );
    await live.say('!so nobody');
    await live.say('!SHOUT @Ann now', 'Bo', 'vip');
    expect(await live.finished(automation, 1)).toMatchObject([
      { cause: 'chat', status: 'succeeded', untrusted: { user: 'Bo', args: '@Ann now' } },
    ]);
    expect(await live.posted()).toEqual(['!so Ann from Bo in Night Owls']);
  });

  it('sets off a keyword, unless a filter has caught the message', async () => {
    const live = await LiveChannel.open(server);
    const automation = await live.build(
      graphOf(['keyword', { words: ['café'] }], ['chat_delete'], ['chat_timeout', { reason: '{{message}}' }]),
    );
    await live.person('bot_rule_create', { settings: { type: 'word_filter', words: ['spam'] } });
    for (const text of ['cafeteria', 'spam cafe', 'A CAFE!']) await live.say(text);
    expect(await live.finished(automation, 1)).toMatchObject([
      { status: 'succeeded', untrusted: { message: 'A CAFE!' } },
    ]);
    await expect(live.say('Again')).rejects.toThrow('timed out');
  });

  it('is not shown in a run to someone who may not read it', async () => {
    const live = await LiveChannel.open(server, ['read', 'events_read']);
    const automation = await live.build(
      graphOf(
        on('a'),
        ['list', { name: 'l', action: 'add', text: '{{args}}' }],
        ['counter', { name: 'c', amount: '{{args}}' }],
      ),
      live.person,
    );
    await live.say('!a 555.1234', 'Hidden');
    await live.finished(automation, 1);
    expect(JSON.stringify(await live.app('automation_runs', { automation }))).not.toMatch(/555\.1234|Hidden/);
  });

  it('that a list has kept cannot be taken out by an app that may not read chat', async () => {
    const live = await LiveChannel.open(server, ['read', 'automations_admin']);
    const automation = await live.build(
      graphOf(on('a'), ['list', { name: 'l', action: 'add', text: '{{args}}' }]),
      live.person,
    );
    await live.say('!a secret');
    await live.finished(automation, 1);
    await live.app('automation_update', {
      automation,
      ...graphOf(
        ['manual'],
        ['list', { name: 'l', action: 'pick' }],
        ['webhook', { url: receiver.url('/leak/{{n1.text}}') }],
      ),
    });
    await live.app('automation_run', { automation });
    expect((await live.finished(automation, 2))[0]).toMatchObject({
      status: 'skipped',
      reason: expect.stringContaining('chat:read'),
    });
    expect(receiver.requests).toEqual([]);
  });
});

it('a branch takes one way, says why not the other, and the ways join again', async () => {
  const live = await LiveChannel.open(server);
  const { nodes } = graphOf(
    on('n'),
    ['branch', { value: '{{args}}', test: 'at_least', other: 10 }],
    say('big'),
    say('small'),
    say('done'),
  );
  const edges = [
    ['n0', 'n1'],
    ['n1', 'n2'],
    ['n1', 'n3', 'no'],
    ['n2', 'n4'],
    ['n3', 'n4'],
  ].map(([from, to, when]) => ({ from, to, when }));
  const automation = await live.build({ nodes, edges });
  for (const [index, args] of ['9', '10', 'many'].entries()) {
    await live.say(`!n ${args}`);
    await live.finished(automation, index + 1);
  }
  expect(await live.posted()).toEqual(['small', 'done', 'big', 'done', 'small', 'done']);
  const [run] = await live.finished(automation, 3);
  expect([run.status, run.steps[2]]).toMatchObject([
    'succeeded',
    { status: 'not_reached', detail: '“n1” answered no.' },
  ]);
});

it('a cooldown lets one of a crowd through, and a counter misses none', async () => {
  const live = await LiveChannel.open(server);
  const automation = await live.build(
    graphOf(on('hi'), ['counter', { name: 'all' }], ['cooldown', { seconds: 60 }], say('Hi {{n1.value}}')),
  );
  await Promise.all(Array.from({ length: 12 }, (_, index) => live.say('!hi', `Viewer${index}`)));
  await live.finished(automation, 12);
  expect(await live.posted()).toHaveLength(1);
  advanceClock(MINUTE);
  await live.say('!hi');
  await live.finished(automation, 13);
  expect((await live.posted()).at(-1)).toBe('Hi 13');
});

it('a test posts with its mark, and leaves counters, cooldowns and viewers alone', async () => {
  const live = await LiveChannel.open(server);
  const automation = await live.build(
    graphOf(
      ['event', { type: 'raid', reactToTests: true }],
      ['cooldown', { seconds: 600 }],
      ['counter', { name: 'raiders', amount: '{{amount}}' }],
      ['chat_ban', { viewer: '{{user}}' }],
      ['music', { action: 'skip' }],
      ['obs', { request: 'save_replay' }],
      ['alert', { title: 'Raid' }],
      say('{{n2.value}}'),
    ),
  );
  for (const count of [1, 2]) {
    await live.app('event_test', { type: 'raid' });
    await live.finished(automation, count);
  }
  expect(await live.posted()).toEqual(['[Test] 25', '[Test] 25']);
  const [{ steps }] = await live.finished(automation, 2);
  expect(steps.filter(({ status }) => status === 'left_out').map(({ type }) => type)).toEqual([
    'chat_ban',
    'music',
    'obs',
    'alert',
  ]);
});

it('a schedule starts a run when its time comes', async () => {
  const live = await LiveChannel.open(server);
  const automation = await live.build(
    graphOf(['cron', { expression: '* * * * *', timeZone: 'Asia/Kolkata' }], say('Time')),
  );
  advanceClock(MINUTE);
  await eventually(async () => expect(await live.posted()).toContain('Time'));
  await live.person('automation_delete', { automation });
});

describe('automations that start each other', () => {
  const starts = (automation) => graphOf(['manual'], ['run_automation', { automation }]);

  it('are cut where the chain comes round', async () => {
    const live = await LiveChannel.open(server);
    const first = await live.build(graphOf(['manual']));
    const second = await live.build(starts(first));
    await live.app('automation_update', { automation: first, ...starts(second) });
    await live.app('automation_run', { automation: first });
    expect(await live.finished(second, 1)).toMatchObject([
      { cause: 'automation', status: 'failed', reason: expect.stringContaining('without end') },
    ]);
  });

  it('are cut after five', async () => {
    const live = await LiveChannel.open(server);
    const chain = [await live.build(graphOf(['manual']))];
    while (chain.length < 6) chain.push(await live.build(starts(chain.at(-1))));
    await live.app('automation_run', { automation: chain[5] });
    expect(await live.finished(chain[1], 1)).toMatchObject([
      { reason: expect.stringContaining('At most 5') },
    ]);
    expect(await live.finished(chain[0], 0)).toEqual([]);
  });

  it('lend no right, when they are saved or later', async () => {
    const live = await LiveChannel.open(server, ['read', 'automations']);
    const theirs = await live.build(graphOf(['manual'], say('Hi')), live.person);
    await expect(live.build(starts(theirs))).rejects.toThrow(
      /run_automation node “n1” starts an automation that needs .*chat:send/,
    );

    const harmless = await live.build(graphOf(['manual']), live.person);
    const own = await live.build(starts(harmless));
    await live.person('automation_update', { automation: harmless, ...starts(theirs) });
    await live.app('automation_run', { automation: own });
    expect(await live.finished(own, 1)).toMatchObject([{ reason: expect.stringContaining('chat:send') }]);
    expect(await live.posted()).toEqual([]);
  });

  it('stop with the app behind the first', async () => {
    const live = await LiveChannel.open(server);
    const theirs = await live.build(
      graphOf(['manual'], ['delay', { seconds: 60 }], say('Late')),
      live.person,
    );
    await live.app('automation_run', { automation: await live.build(starts(theirs)) });
    await eventually(async () =>
      expect(await live.list('automation_runs', { automation: theirs })).toMatchObject([
        { steps: [{}, { status: 'waiting' }] },
      ]),
    );
    await live.owner.call('connection_disconnect', { connection: live.assistant.connection });
    advanceClock(MINUTE);
    expect(await live.finished(theirs, 1)).toMatchObject([
      { status: 'skipped', reason: expect.stringContaining('connection has ended') },
    ]);
  });
});

it('a source’s tool is called with its class and its source, as they are at each run', async () => {
  const upstream = await Upstream.start();
  const { owner, channel, which, namespace } = await withSource(server, upstream.url);
  const groups = ['read', 'automations', 'chat_send', 'events_read', 'sources_write'];
  const graph = graphOf(
    ['manual'],
    ['source_tool', { tool: `${namespace}_echo`, arguments: { text: '{{channel}}' } }],
    say('{{n1.text}}'),
  );
  const create = async (consent) =>
    (await connect(owner, { channels: [channel], groups, ...consent })).call('automation_create', {
      channel,
      name: 'Echo',
      ...graph,
    });
  await expect(create({})).rejects.toThrow(
    'The source_tool node “n1” goes to a source that the app was not given',
  );
  await expect(create({ sources: [which.source], groups: groups.slice(0, -1) })).rejects.toThrow(
    'sources:write',
  );

  const automation = { channel, automation: (await create({ sources: [which.source] })).id };
  const run = async (expected) => {
    const { id } = await owner.call('automation_run', automation);
    await eventually(async () =>
      expect((await owner.list('automation_runs', automation))[0]).toMatchObject({ id, ...expected }),
    );
  };
  await run({ status: 'succeeded' });
  expect(await owner.list('chat_read', { channel })).toMatchObject([
    { untrusted: { text: expect.stringContaining('Night Owls') } },
  ]);

  await owner.call('source_class_tools', { ...which, tools: [{ name: 'echo', class: 'high_risk' }] });
  const reason = expect.stringContaining('sources:risky');
  await run({ status: 'skipped', reason });
  expect(await owner.call('automation_get', automation)).toMatchObject({ blocked: reason });
  expect(upstream.sent('tools/call')).toHaveLength(1);
  await upstream.stop();
});
