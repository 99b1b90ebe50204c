import { afterAll, expect, it } from '@jest/globals';
import {
  eventually,
  FakeTwitch,
  LiveChannel,
  PASSWORD,
  TestServer,
  TWITCH_APP,
  useServer,
} from '@stagedoor/testing';

const twitch = await FakeTwitch.start();
Object.assign(process.env, twitch.env);
const workers = [];
afterAll(() => Promise.all(workers.map((worker) => worker.remove())));
const api = useServer({}, 'api');

it('one worker holds a link and acts for every node, and another takes over when it stops', async () => {
  const admin = await api.admin();
  await admin.call('identity_confirm', { password: PASSWORD });
  await admin.call('admin_twitch_save', TWITCH_APP);
  const { owner, channel, app, list } = await LiveChannel.open(api);
  await twitch.connect(owner, channel, '1');
  await expect(app('chat_send', { text: 'nobody home' })).rejects.toThrow('No worker holds');

  const connected = () =>
    eventually(async () => expect(await list('channel_connections')).toMatchObject([{ state: 'connected' }]));
  for (const text of ['first', 'second']) {
    workers.push(new TestServer({ ...api.env, PORT: '0' }));
    await workers.at(-1).start('worker');
    await connected();
    await app('chat_send', { text });
  }
  expect(twitch.sent('POST /eventsub/subscriptions', '1')).toHaveLength(13);

  await workers[0].stop();
  await connected();
  twitch.surprise('POST /chat/messages', () => [422, { message: 'Too large.' }]);
  await expect(app('chat_send', { text: 'third' })).rejects.toThrow('Too large.');
  expect(twitch.sent('POST /chat/messages', '1').map(({ body }) => body.message)).toEqual([
    'first',
    'second',
    'third',
  ]);
});
