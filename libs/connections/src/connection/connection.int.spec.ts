import { describe, expect, it } from '@jest/globals';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, graphOf, PASSWORD, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');

async function connected(consent) {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel], ...consent });
  const create = () => assistant.call('automation_create', { channel, name: 'Bell', ...graphOf(['manual']) });
  return { owner, channel, assistant, create, connection: assistant.connection };
}

describe('the list of connected apps', () => {
  it('shows where each returns to, what it may do, where, and when it was last used', async () => {
    const { owner, channel, assistant } = await connected({ groups: ['read'], write: false });
    expect(await owner.list('connection_list')).toMatchObject([
      {
        appName: 'Test Assistant',
        returnsTo: '127.0.0.1',
        groups: [{ title: 'Read' }],
        channels: [{ id: channel, name: 'Night Owls', write: false }],
        lastUsedAt: null,
      },
    ]);

    await assistant.call('channel_list');
    const [{ at }] = await owner.list('activity_list');
    expect(await owner.list('connection_list')).toMatchObject([{ lastUsedAt: at }]);
  });

  it.each([
    [90, ['read', 'automations']],
    [30, ['read', 'automations_admin']],
  ])('gives %i days to a connection with %j', async (days, groups) => {
    const { owner } = await connected({ groups });
    const [{ connectedAt, expiresAt }] = await owner.list('connection_list');
    expect(Date.parse(expiresAt) - Date.parse(connectedAt)).toBe(days * DAY);
  });
});

describe('a write switch', () => {
  it('applies to the next call, with the same token', async () => {
    const { owner, channel, connection, create } = await connected({ groups: ['read', 'automations'] });
    await owner.call('connection_set_write', { connection, channel, write: false });
    await expect(create()).rejects.toMatchObject({ code: 'write_switch_off' });

    await owner.call('connection_set_write', { connection, channel, write: true });
    await expect(create()).resolves.toHaveProperty('id');
  });

  it('of a high-risk connection goes off freely, and on only with the password', async () => {
    const { owner, channel, connection, create } = await connected();
    const set = (write) => owner.call('connection_set_write', { connection, channel, write });
    await set(false);
    await expect(set(true)).rejects.toMatchObject({ code: 'confirmation_required' });
    await expect(create()).rejects.toMatchObject({ code: 'write_switch_off' });

    await owner.call('identity_confirm', { password: PASSWORD });
    await set(true);
    await expect(create()).resolves.toHaveProperty('id');
  });
});

describe('disconnecting', () => {
  it('ends the access token and the refresh token at once, with no worker running', async () => {
    const { owner, assistant, connection } = await connected();
    await owner.call('connection_disconnect', { connection });

    expect(await assistant.status()).toBe(401);
    await expect(assistant.refresh()).rejects.toMatchObject({ error: 'invalid_grant' });
    expect(await owner.list('connection_list')).toEqual([]);
    expect(await owner.list('connection_list', { ended: true })).toMatchObject([{ ending: 'disconnected' }]);
  });

  it('leaves another person’s connection to the same app alone', async () => {
    const { owner, assistant, connection } = await connected();
    const other = await server.owner();
    const choice = { groups: ['read'], channels: [{ id: other.channel, write: false }] };
    const tokens = await assistant.app.exchange(await assistant.app.authorize(other.owner, choice));

    await owner.call('connection_disconnect', { connection });
    await expect(assistant.app.refresh(tokens)).resolves.toHaveProperty('access_token');
  });

  it('twice is no error, and one event', async () => {
    const { owner, connection } = await connected();
    await Promise.all([1, 2].map(() => owner.call('connection_disconnect', { connection })));
    expect(await server.eventsOf(`connection:${connection}`)).toEqual([
      'ConsentGiven',
      'AccessGranted',
      'ConnectionRevoked',
    ]);
  });
});

it('the gate ends a connection at its time, and a job then records it and switches its automations off', async () => {
  const { owner, channel, assistant, connection, create } = await connected();
  await create();
  for (const days of [6, 6, 6, 6, 5.99]) {
    advanceClock(days * DAY);
    await assistant.refresh();
  }
  expect(await assistant.status()).toBe(200);

  advanceClock(0.01 * DAY);
  expect(await assistant.status()).toBe(401);
  await expect(assistant.refresh()).rejects.toMatchObject({ error: 'invalid_grant' });
  expect(await server.eventsOf(`connection:${connection}`)).not.toContain('ConnectionExpired');

  await server.start('all');
  await eventually(async () => {
    const events = await server.eventsOf(`connection:${connection}`);
    expect(events.slice(-2)).toEqual(['ConnectionExpired', 'CascadeCompleted']);
  });
  await owner.call('session_start', { email: owner.email, password: PASSWORD });
  expect(await owner.list('automation_list', { channel })).toMatchObject([{ enabled: false }]);
});
