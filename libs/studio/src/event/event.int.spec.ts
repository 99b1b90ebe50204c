import { afterAll, describe, expect, it } from '@jest/globals';
import { Catalogue } from '@stagedoor/gate';
import { isWrite } from '@stagedoor/kernel';
import { eventually, graphOf, LiveChannel, Receiver, useServer } from '@stagedoor/testing';
import { EventLog } from './event-log';

const server = useServer();
const receiver = await Receiver.start();
afterAll(() => receiver.close());

const onRaid = (reactToTests) => ['event', { type: 'raid', reactToTests }];
const post = (text) => ['chat_send', { text }];

async function withEvents(groups) {
  const live = await LiveChannel.open(server, groups);
  const build = async (...chain) =>
    (await live.person('automation_create', { name: 'Test', ...graphOf(...chain) })).id;
  const runs = (automation) => live.list('automation_runs', { automation });
  const ran = (automation, run) =>
    eventually(async () => expect(await runs(automation)).toMatchObject([run]));
  const happen = (id) =>
    server
      .get(EventLog)
      .take({ channel: live.channel, platform: 'twitch' }, { id, type: 'raid', name: 'Raider', amount: 9 });
  return { ...live, build, runs, ran, happen };
}

it('a real event starts each reply and automation for its type once, however often it is delivered', async () => {
  const { person, build, runs, ran, happen, posted, list } = await withEvents();
  const reply = { type: 'event_reply', event: 'raid', text: '{{user}} brought {{amount}}' };
  for (const settings of [reply, { ...reply, minAmount: 10 }, { ...reply, event: 'cheer' }])
    await person('bot_rule_create', { settings });
  const [raids, follows] = [
    await build(onRaid(false), post('Welcome')),
    await build(['event', { type: 'follow' }], post('No')),
  ];
  await Promise.all([happen('one'), happen('one')]);

  await ran(raids, { cause: 'event', test: false, status: 'succeeded' });
  await eventually(async () => expect((await posted()).sort()).toEqual(['Raider brought 9', 'Welcome']));
  expect([await runs(follows), await list('event_list')]).toMatchObject([
    [],
    [{ amount: 9, untrusted: { name: 'Raider' } }],
  ]);
});

it('an event node needs the right to read events, and a chat node the right to send', async () => {
  const { app } = await withEvents(['automations']);
  await expect(app('automation_create', { name: 'A', ...graphOf(onRaid()) })).rejects.toThrow(
    /event node “n0”.*events:read/,
  );
  await expect(app('automation_create', { name: 'A', ...graphOf(['manual'], post('Hi')) })).rejects.toThrow(
    /chat_send node “n1”.*chat:send/,
  );
});

describe('a test', () => {
  it.each([false, true])(
    'starts only what reacts to tests, and really posts with [Test] in front, with show_on_stream %s',
    async (show_on_stream) => {
      const { app, person, build, runs, ran, posted, list } = await withEvents(['events_test']);
      const reply = { type: 'event_reply', event: 'raid', text: 'Thanks {{user}}' };
      for (const settings of [reply, { ...reply, reactToTests: true }])
        await person('bot_rule_create', { settings });
      const [deaf, eager] = [
        await build(onRaid(), post('Real only')),
        await build(onRaid(true), ['delay', { seconds: 0.1 }], post('Later')),
      ];
      await app('event_test', { type: 'raid', show_on_stream });

      await ran(eager, { test: true, status: 'succeeded' });
      await eventually(async () =>
        expect((await posted()).sort()).toEqual(['[Test] Later', '[Test] Thanks TestViewer']),
      );
      expect([await runs(deaf), await list('event_list')]).toMatchObject([[], [{ test: true }]]);
    },
  );

  it('leaves out a webhook unless its node opts in, and goes on past it', async () => {
    const { app, build, ran, posted } = await withEvents();
    const automation = await build(
      onRaid(true),
      ['webhook', { url: receiver.url('/shy') }],
      ['webhook', { url: receiver.url('/bold'), runInTests: true }],
      post('Done'),
    );
    await app('event_test', { type: 'raid', show_on_stream: true });
    await ran(automation, {
      status: 'succeeded',
      steps: [{}, { status: 'left_out' }, { status: 'succeeded' }, {}],
    });
    expect([receiver.at('/shy').length, receiver.at('/bold').length, await posted()]).toEqual([
      0,
      1,
      ['[Test] Done'],
    ]);
  });

  it('can lead to no write but these, and to music, OBS, Streamer.bot and widgets only when it is shown on stream', () => {
    const allowed = (showOnStream) =>
      server
        .get(Catalogue)
        .openTo('person', 'app', 'automation')
        .filter((one) => isWrite(one) && one.inTests?.({ showOnStream }, {}))
        .map(({ name }) => name);
    // The two in the middle only from a node that has opted in.
    expect(allowed(false)).toEqual(['automation_step', 'automation_start', 'webhook_send', 'chat_send']);
    expect(allowed(true).filter((name) => !/^(music|playlist)_/.test(name))).toEqual([
      ...allowed(false),
      'obs_request',
      'streamerbot_run',
      'alert_show',
      'widget_set_value',
    ]);
  });

  it('stops with the app that fired it', async () => {
    const { owner, assistant, app, build, ran, posted } = await withEvents(['events_test']);
    const automation = await build(onRaid(true), ['delay', { seconds: 3 }], post('Later'));
    await app('event_test', { type: 'raid' });
    await owner.call('connection_disconnect', { connection: assistant.connection });
    await ran(automation, { status: 'skipped', reason: expect.stringContaining('connection has ended') });
    expect(await posted()).toEqual([]);
  });
});
