import { describe, expect, it } from '@jest/globals';
import { useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');

describe('a feature', () => {
  it('that the admin withholds is off, and its owner cannot switch it on', async () => {
    const [admin, { owner, channel }] = [await server.admin(), await server.owner()];
    const feature = 'feature:automations';
    await admin.call('admin_feature_withhold', { channel, feature, withheld: true });
    await expect(owner.call('automation_list', { channel })).rejects.toMatchObject({ code: 'feature_off' });
    await expect(owner.call('feature_set', { channel, feature, on: true })).rejects.toThrow(
      'admin withholds',
    );

    await admin.call('admin_feature_withhold', { channel, feature, withheld: false });
    expect(await owner.list('automation_list', { channel })).toEqual([]);
  });

  it('feature:mcp_server is never withheld', async () => {
    const [admin, { channel }] = [await server.admin(), await server.owner()];
    const input = { channel, feature: 'feature:mcp_server', withheld: true };
    await expect(admin.call('admin_feature_withhold', input)).rejects.toThrow('never withheld');
  });
});

it('being the admin opens no channel', async () => {
  const [admin, { channel }] = [await server.admin(), await server.owner()];
  expect(await admin.list('admin_channel_list')).toContainEqual(
    expect.objectContaining({ id: channel, members: 1 }),
  );
  await expect(admin.call('member_list', { channel })).rejects.toMatchObject({ code: 'channel_not_found' });
});

it('an Administrator can neither transfer nor delete the channel', async () => {
  const { owner, channel } = await server.owner();
  const deputy = await server.member(owner, channel, 'administrator');
  await deputy.confirm();
  await expect(deputy.call('channel_transfer', { channel, member: deputy.id })).rejects.toMatchObject({
    code: 'role_lacks_right',
  });
  await expect(deputy.call('channel_delete', { channel })).rejects.toMatchObject({
    code: 'role_lacks_right',
  });
});

it('a transfer needs a fresh confirmation, and the old owner can then leave', async () => {
  const { owner, channel } = await server.owner();
  const heir = await server.member(owner, channel, 'viewer');
  const transfer = () => owner.call('channel_transfer', { channel, member: heir.id });
  await expect(transfer()).rejects.toMatchObject({ code: 'confirmation_required' });
  await owner.confirm();
  await transfer();
  await owner.call('channel_leave', { channel });
  expect(await heir.list('member_list', { channel })).toMatchObject([{ id: heir.id, role: 'owner' }]);
});

it('a deleted channel is gone for every member, who is told', async () => {
  const { owner, channel } = await server.owner();
  const member = await server.member(owner, channel, 'viewer');
  await owner.confirm();
  await owner.call('channel_delete', { channel });
  expect([...(await owner.list('channel_list')), ...(await member.list('channel_list'))]).toEqual([]);
  expect(await member.list('notice_list')).toMatchObject([{ title: '“Night Owls” was deleted' }]);
});

it('members’ addresses are shown only to those who manage members', async () => {
  const { owner, channel } = await server.owner();
  const viewer = await server.member(owner, channel, 'viewer');
  expect(await viewer.list('member_list', { channel })).toMatchObject([{ email: null }, { email: null }]);
  expect(await owner.list('member_list', { channel })).toMatchObject([
    { email: viewer.email },
    { email: owner.email },
  ]);
});
