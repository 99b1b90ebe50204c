import { expect, it } from '@jest/globals';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, graphOf, Receiver, useServer } from '@stagedoor/testing';
import { Retention } from './retention';

const server = useServer({ STAGEDOOR_ACTIVITY_DAYS: '2' });

it('lists an app’s calls, its refusals and its automations’ effects, newest first', async () => {
  const receiver = await Receiver.start();
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  const graph = graphOf(['manual'], ['webhook', { url: receiver.url() }]);
  const { id } = await assistant.call('automation_create', { channel, name: 'Bell', ...graph });
  await expect(assistant.call('automation_get', { channel, automation: 'none' })).rejects.toThrow('no such');
  await assistant.call('automation_run', { channel, automation: id });

  const common = { appName: 'Test Assistant', channelName: 'Night Owls' };
  await eventually(async () => {
    expect(await owner.list('activity_list', { connection: assistant.connection })).toMatchObject([
      { ...common, tool: 'webhook_send', outcome: 'ok', by: 'automation', automation: id },
      { ...common, tool: 'automation_run', outcome: 'ok', by: 'app' },
      { ...common, tool: 'automation_get', outcome: 'refused', code: 'not_found' },
      { ...common, tool: 'automation_create', title: 'Create an automation', outcome: 'ok' },
    ]);
  });
  await receiver.close();
});

it('filters by connection and by channel, pages, and shows nothing of other people’s apps', async () => {
  const { owner, channel } = await server.owner();
  const second = await owner.createChannel('Second');
  const first = await connect(owner, { channels: [channel, second], name: 'First' });
  const other = await connect(owner, { channels: [channel], name: 'Other' });
  await first.call('automation_list', { channel });
  await first.call('automation_list', { channel: second });
  await other.call('automation_list', { channel });

  const names = async (filter) => (await owner.list('activity_list', filter)).map(({ appName }) => appName);
  expect(await names({ connection: first.connection })).toEqual(['First', 'First']);
  expect(await names({ channel: 'Night Owls' })).toEqual(['Other', 'First']);
  expect(await names({ after: (await owner.call('activity_list', { limit: 1 })).next })).toEqual([
    'First',
    'First',
  ]);

  const member = await server.member(owner, channel, 'viewer');
  expect(await member.list('activity_list', { channel })).toEqual([]);
});

it('keeps activity for its retention, and no longer than a day more', async () => {
  const { owner, channel } = await server.owner();
  await (await connect(owner, { channels: [channel] })).call('channel_list');
  const after = async (days) => {
    advanceClock(days * DAY);
    await server.get(Retention).forgetOldActivity();
    return owner.list('activity_list');
  };
  expect(await after(1.99)).toHaveLength(1);
  expect(await after(1.02)).toEqual([]);
});
