import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { FakeStreamerbot, graphOf, LiveChannel, Receiver, useServer } from '@stagedoor/testing';
import { StreamerbotClient } from '@streamerbot/client';

const server = useServer();
let bot, address;
beforeAll(async () => {
  bot = await FakeStreamerbot.start('sesame');
  address = { remote: 'streamerbot', host: '127.0.0.1', port: bot.port, password: 'sesame' };
});
afterAll(() => bot.close());

it('the stand-in for Streamer.bot suits its makers’ own client', async () => {
  const client = await new Promise((resolve, onError) => {
    const opened = new StreamerbotClient({
      ...address,
      autoReconnect: false,
      logger: null,
      onError,
      onConnect: () => resolve(opened),
    });
  });
  await client.doAction({ name: 'Confetti' }, { from: 'the makers' });
  await client.disconnect();
  expect(bot.started.splice(0)).toEqual([{ from: 'the makers' }]);
});

it('an automation starts an action with its arguments, once, and says when it is unknown or was cut off', async () => {
  const live = await LiveChannel.open(server);
  await live.person('remote_connect', address);
  expect(await live.app('remote_names', { remote: 'streamerbot' })).toEqual({
    untrusted: { actions: ['Confetti'] },
  });
  const run = async (action) => {
    const automation = await live.build(
      graphOf(['manual'], ['streamerbot', { action, arguments: { where: '{{channel}}' } }]),
    );
    await live.app('automation_run', { automation });
    return (await live.finished(automation, 1))[0];
  };
  expect(await run('Confetti')).toMatchObject({ status: 'succeeded' });
  expect(await run('Rain')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('Check its name'),
  });
  bot.hangsUp = true;
  expect(await run('Confetti')).toMatchObject({ status: 'unknown' });
  expect(bot.started).toEqual([{ where: 'Night Owls' }, { where: 'Night Owls' }]);
});

it('only the owner connects one, and a wrong password or another program is said in words', async () => {
  const { owner, channel } = await server.owner();
  const other = await Receiver.start();
  const connect = (input, person = owner) => person.call('remote_connect', { channel, ...address, ...input });
  await expect(connect({}, await server.member(owner, channel, 'administrator'))).rejects.toMatchObject({
    code: 'role_lacks_right',
  });
  await expect(connect({ password: 'guess' })).rejects.toThrow('did not accept the password');
  await expect(connect({ password: '' })).rejects.toThrow('may want a password');
  await expect(connect({ port: other.port })).rejects.toThrow('is not the WebSocket server of Streamer.bot');
  await expect(connect({ remote: 'obs', port: other.port })).rejects.toThrow(
    'is not the WebSocket server of OBS',
  );
  expect(await owner.list('remote_list', { channel })).toMatchObject([
    { connected: false },
    { connected: false },
  ]);
  await other.close();
});

it.each(['obs', 'streamerbot'])('a private address for %s takes an admin', async (remote) => {
  const [stranger, admin, { owner, channel }] = [
    await Receiver.start(undefined, '127.0.0.2'),
    await server.admin(),
    await server.owner(),
  ];
  const input = { remote, host: '127.0.0.2', port: stranger.port };
  await expect(owner.call('remote_connect', { channel, ...input })).rejects.toThrow('STAGEDOOR_ALLOW_HOSTS');
  expect(stranger.requests).toEqual([]);
  await expect(
    admin.call('remote_connect', { channel: await admin.createChannel(), ...input }),
  ).rejects.toThrow('is not the WebSocket server');
  await stranger.close();
});
