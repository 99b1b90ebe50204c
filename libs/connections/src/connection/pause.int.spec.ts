import { describe, expect, it } from '@jest/globals';
import { connect, eventually, graphOf, LiveChannel, useServer } from '@stagedoor/testing';

const server = useServer();

const answering = (command) => graphOf(['chat_command', { command }], ['chat_send', { text: command }]);

describe.each([
  ['one connection', 'connection_', ({ assistant: { connection } }) => ({ connection })],
  ['a channel', 'channel_apps_', ({ channel }) => ({ channel })],
])('pausing %s', (_, prefix, inputFor) => {
  const set = (live, verb) => live.owner.call(prefix + verb, inputFor(live));

  it('refuses calls before any other reason, keeps the tools listed, and is ended without a new consent', async () => {
    const live = await LiveChannel.open(server, ['read']);
    const tools = await live.assistant.tools();
    await set(live, 'pause');
    for (const tool of ['automation_list', 'chat_send'])
      await expect(live.app(tool)).rejects.toMatchObject({ code: 'paused' });
    expect(await live.assistant.tools()).toEqual(tools);
    await set(live, 'resume');
    expect(await live.app('automation_list')).toEqual({ items: [] });
  });

  it('holds still what apps left running and nothing else, and resuming replays nothing and switches nothing on', async () => {
    const live = await LiveChannel.open(server);
    const [theirs, off, own] = [
      await live.build(answering('app')),
      await live.build(answering('off')),
      await live.build(answering('own'), live.person),
    ];
    await live.person('automation_set_enabled', { automation: off, enabled: false });
    await live.app('bot_rule_create', {
      settings: { type: 'command', command: 'app', text: 'rule', cooldownSeconds: 0 },
    });
    await set(live, 'pause');
    for (const text of ['!app', '!own']) await live.say(text);
    expect(await live.finished(theirs, 1)).toMatchObject([
      { status: 'skipped', reason: expect.stringContaining('paused') },
    ]);
    await live.finished(own, 1);
    expect(await live.list('bot_rule_list')).toMatchObject([{ blocked: expect.stringContaining('paused') }]);

    await set(live, 'resume');
    for (const text of ['!off', '!app']) await live.say(text);
    await eventually(async () => expect((await live.posted()).sort()).toEqual(['app', 'own', 'rule']));
  });
});

it('a connection that replaces another is as paused, and asks as much', async () => {
  const { owner, channel } = await server.owner();
  const { app, connection } = await connect(owner, { channels: [channel] });
  await owner.call('connection_set_approval', { connection, approval: 'writes' });
  await owner.call('connection_pause', { connection });
  await app.exchange(
    await app.authorize(owner, {
      groups: ['read'],
      channels: [{ id: channel, write: true }],
      replace: [connection],
    }),
  );
  expect(await owner.list('connection_list')).toMatchObject([
    { paused: true, approval: 'writes', id: expect.not.stringContaining(connection) },
  ]);
});

it('a channel’s pause leaves an app’s other channels alone, and its end leaves a paused connection paused', async () => {
  const { owner, channel } = await server.owner();
  const other = await owner.createChannel('Other');
  const assistant = await connect(owner, { channels: [channel, other] });
  await expect(
    (await server.member(owner, channel, 'moderator')).call('channel_apps_pause', { channel }),
  ).rejects.toMatchObject({ code: 'role_lacks_right' });
  await owner.call('channel_apps_pause', { channel });
  expect(await assistant.list('automation_list', { channel: other })).toEqual([]);
  await owner.call('connection_pause', { connection: assistant.connection });
  await owner.call('channel_apps_resume', { channel });
  for (const [tool, input] of [
    ['channel_list', {}],
    ['automation_list', { channel: 'Nowhere' }],
  ])
    await expect(assistant.call(tool, input)).rejects.toMatchObject({ code: 'paused' });
});
