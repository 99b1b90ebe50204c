import { describe, expect, it } from '@jest/globals';
import { ROLES } from '@stagedoor/kernel';
import { connect, eventually, graphOf, useServer } from '@stagedoor/testing';

const server = useServer();

/** An Administrator's app, with an automation in someone else's channel and one in their own. */
async function guest(groups = ['read', 'automations']) {
  const { owner, channel } = await server.owner();
  const member = await server.member(owner, channel, 'administrator');
  const home = await member.createChannel('Home');
  const assistant = await connect(member, { channels: [channel, home], groups });
  const create = (where) =>
    assistant.call('automation_create', { channel: where, name: 'Bell', ...graphOf(['manual']) });
  const [there, atHome] = [
    { channel, automation: (await create(channel)).id },
    { channel: home, automation: (await create(home)).id },
  ];
  return { owner, member, channel, home, assistant, connection: assistant.connection, create, there, atHome };
}

async function outcomeOfRun(person, which) {
  await person.call('automation_run', which);
  return eventually(async () => {
    const [{ status }] = await person.list('automation_runs', which);
    expect(status).not.toBe('running');
    return status;
  });
}

it.each([
  [
    'losing apikeys:create',
    'role_lacks_right',
    ({ owner, channel }) =>
      owner.call('role_update', {
        channel,
        role: 'administrator',
        rights: ROLES.administrator.rights.filter((right) => right !== 'apikeys:create'),
      }),
  ],
  ['leaving', 'channel_not_found', ({ member, channel }) => member.call('channel_leave', { channel })],
  [
    'being removed',
    'channel_not_found',
    ({ owner, member, channel }) => owner.call('member_remove', { channel, member: member.id }),
  ],
  [
    'switching feature:mcp_server off',
    'feature_off',
    ({ owner, channel }) => owner.call('feature_set', { channel, feature: 'feature:mcp_server', on: false }),
  ],
  [
    'removing it from the connection',
    'channel_not_found',
    ({ member, channel, connection }) => member.call('connection_remove_channel', { connection, channel }),
  ],
  [
    'the owner putting the app out',
    'channel_not_found',
    ({ owner, channel, connection }) => owner.call('channel_app_remove', { channel, connection }),
  ],
])(
  '%s cuts off that channel on the next call, with the app’s automations there, and no other',
  async (_, code, cut) => {
    const scene = await guest();
    const { owner, member, channel, home, assistant, there, atHome } = scene;
    await cut(scene);

    await expect(assistant.call('automation_list', { channel })).rejects.toMatchObject({ code });
    expect(await assistant.list('channel_list')).toMatchObject([{ id: home }]);
    expect([await outcomeOfRun(owner, there), await outcomeOfRun(member, atHome)]).toEqual([
      'skipped',
      'succeeded',
    ]);
  },
);

it('a member who is removed and invited again does not bring their old consent back', async () => {
  const { owner, member, channel, assistant, connection, there } = await guest();
  await owner.call('member_remove', { channel, member: member.id });
  await owner.invite(member, channel, 'administrator');
  await expect(assistant.call('automation_list', { channel })).rejects.toMatchObject({
    code: 'channel_not_found',
  });
  expect(await outcomeOfRun(owner, there)).toBe('skipped');

  await eventually(async () =>
    expect(await server.eventsOf(`connection:${connection}`)).toContain('ChannelRemoved'),
  );
  await member.call('connection_add_channel', { connection, channel });
  expect(await assistant.list('automation_list', { channel })).toHaveLength(1);
});

it('someone who has left a channel can keep nothing in it, and is told no name from it', async () => {
  const { owner, member, channel, connection, there } = await guest();
  await member.call('channel_leave', { channel });
  await owner.call('automation_update', { ...there, name: 'Renamed since' });
  await member.call('connection_disconnect', { connection, switchOffAutomations: false });
  await eventually(async () =>
    expect((await member.list('notice_list'))[0].text).toContain(
      'Switched off: “(in a channel that you have left)”',
    ),
  );
  expect(await owner.call('automation_get', there)).toMatchObject({ enabled: false });
});

it('keeping an automation at Disconnect does not free it of another person’s app', async () => {
  const { owner, member, channel, connection, assistant, there } = await guest();
  const theirs = await connect(owner, { channels: [channel], name: 'The owner’s' });
  await theirs.call('automation_update', { ...there, name: 'Gong' });
  await assistant.call('automation_update', { ...there, name: 'Chime' });
  await member.call('connection_disconnect', { connection, switchOffAutomations: false });
  expect(await owner.call('automation_get', there)).toMatchObject({
    sponsors: ['The owner’s'],
    blocked: null,
  });
  await theirs.app.revoke(theirs.tokens.access_token);
  await eventually(async () =>
    expect(await owner.call('automation_get', there)).toMatchObject({ enabled: false }),
  );
});

it('a lower role narrows the app at once', async () => {
  const { owner, member, channel, assistant, create } = await guest();
  await owner.call('role_update', {
    channel,
    role: 'viewer',
    rights: [...ROLES.viewer.rights, 'apikeys:create'],
  });
  await owner.call('member_set_role', { channel, member: member.id, role: 'viewer' });
  await expect(create(channel)).rejects.toMatchObject({ code: 'role_lacks_right' });
  expect(await assistant.list('automation_list', { channel })).toHaveLength(1);
});

it('a connection with no channel left reaches none', async () => {
  const { member, channel, home, assistant, connection } = await guest();
  for (const one of [channel, home])
    await member.call('connection_remove_channel', { connection, channel: one });
  expect(await assistant.list('channel_list')).toEqual([]);
  expect((await assistant.tools()).map(({ name }) => name)).toEqual([
    'channel_list',
    'login_connections',
    'own_activity',
  ]);
  await expect(assistant.call('automation_list', { channel: home })).rejects.toMatchObject({
    code: 'channel_not_found',
  });
});

describe('adding a channel', () => {
  it('starts with writing off, and needs the person to be eligible there', async () => {
    const { member, connection, create } = await guest();
    const channel = await member.createChannel('Later');
    await member.call('connection_add_channel', { connection, channel });
    await expect(create(channel)).rejects.toMatchObject({ code: 'write_switch_off' });

    const other = await server.owner();
    await other.owner.invite(member, other.channel, 'moderator');
    await expect(
      member.call('connection_add_channel', { connection, channel: other.channel }),
    ).rejects.toMatchObject({ code: 'role_lacks_right' });
  });

  it('to a high-risk connection needs a fresh confirmation', async () => {
    const { member, connection } = await guest(['automations_admin']);
    const add = async () =>
      member.call('connection_add_channel', { connection, channel: await member.createChannel() });
    await expect(add()).rejects.toMatchObject({ code: 'confirmation_required' });
    await member.confirm();
    await expect(add()).resolves.toEqual({});
  });
});

describe('an owner', () => {
  it('sees every member’s apps that reach the channel, and nothing of their other channels', async () => {
    const { owner, member, channel, home, connection } = await guest();
    await connect(member, { channels: [home] });
    const apps = await owner.list('channel_app_list', { channel });
    expect(apps).toMatchObject([{ id: connection, member: 'Test Person', write: true, reaches: true }]);
    expect(JSON.stringify(apps)).not.toContain(home);
  });

  it('puts an app out for good, and its person is told', async () => {
    const { owner, member, channel, connection } = await guest();
    await owner.call('channel_app_remove', { channel, connection });
    await expect(member.call('connection_add_channel', { connection, channel })).rejects.toThrow(
      'has put the app out',
    );
    expect((await member.list('notice_list'))[0].title).toBe('“Test Assistant” was put out of “Night Owls”');
  });

  it('cannot touch an app that is not in their channel', async () => {
    const [{ connection }, { owner, channel }] = [await guest(), await server.owner()];
    await expect(owner.call('channel_app_remove', { channel, connection })).rejects.toMatchObject({
      code: 'not_found',
    });
  });
});
