import { describe, expect, it } from '@jest/globals';
import { Assistant, connect, eventually, graphOf, OAuthApp, useServer } from '@stagedoor/testing';

const server = useServer();

async function comingBack() {
  const { owner, channel } = await server.owner();
  const old = await connect(owner, { channels: [channel] });
  await old.call('automation_create', { channel, name: 'Plain', ...graphOf(['manual']) });
  await old.call('automation_create', {
    channel,
    name: 'Hook',
    ...graphOf(['manual'], ['webhook', { url: 'http://127.0.0.1:1/' }]),
  });
  const choice = {
    groups: ['read', 'automations'],
    channels: [{ id: channel, write: true }],
    replace: [old.connection],
  };
  const states = () =>
    eventually(async () => {
      const { items, settled } = await owner.call('connection_leftovers', { connection: old.connection });
      expect(settled).toBe(true);
      return items.map(({ name, state }) => `${name} ${state}`);
    });
  return { owner, channel, old, choice, states };
}

describe('a second consent to the same app', () => {
  it('is offered the first to replace, and told what the new rights cover', async () => {
    const { owner, old, choice } = await comingBack();
    const request = await old.app.ask(owner);
    expect((await owner.call('consent_get', { request })).existing).toMatchObject([{ id: old.connection }]);
    expect((await owner.call('consent_preview', { request, ...choice })).leftovers).toMatchObject([
      { name: 'Hook', covered: false },
      { name: 'Plain', covered: true },
    ]);
  });

  it('carries over the automations that the new rights cover, as the new connection’s own, and stops the rest', async () => {
    const { owner, channel, old, choice, states } = await comingBack();
    const heir = new Assistant(old.app, await old.app.exchange(await old.app.authorize(owner, choice)));
    expect([await old.status(), await states()]).toEqual([401, ['Hook stopped', 'Plain carried']]);
    expect((await heir.list('automation_list', { channel }))[1]).toMatchObject({
      enabled: true,
      own: true,
      blocked: null,
    });
  });

  it('carries nothing over unless the person wants it', async () => {
    const { owner, old, choice, states } = await comingBack();
    await old.app.authorize(owner, { ...choice, carryOver: false });
    expect(await states()).toEqual(['Hook stopped', 'Plain stopped']);
  });

  it('leaves the first alone unless it is named', async () => {
    const { owner, old, choice } = await comingBack();
    await old.app.authorize(owner, { ...choice, replace: [] });
    expect(await old.status()).toBe(200);
  });
});

it('a consent cannot replace another app’s connection, or another person’s', async () => {
  const { owner, old, choice } = await comingBack();
  await expect((await OAuthApp.register(server.url)).authorize(owner, choice)).rejects.toMatchObject({
    code: 'not_found',
  });
  const stranger = await server.owner();
  const theirs = { ...choice, channels: [{ id: stranger.channel, write: true }] };
  await expect(old.app.authorize(stranger.owner, theirs)).rejects.toMatchObject({ code: 'not_found' });
  expect(await old.status()).toBe(200);
});
