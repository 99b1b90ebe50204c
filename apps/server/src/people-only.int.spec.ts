import { expect, it } from '@jest/globals';
import { ALL_GROUPS, rightsOf } from '@stagedoor/kernel';
import { connect, useServer } from '@stagedoor/testing';
import { catalogue } from './areas';

const server = useServer({}, 'api');
const operations = catalogue.openTo('visitor', 'person', 'app', 'automation');
const tools = catalogue.openTo('app');

/** The first word of every operation that concerns credentials, membership, roles, features, billing or OAuth clients. */
const FOR_PEOPLE =
  /^(account|admin|approval|audit|undo|authenticator|billing|channel_(?!list|status|connections)|connection|consent|device|email|factor|feature|identity|invitation|licence|member|notice|passkey|password|platform_sign_in|recovery|role|session|setup|sign_up)/;

it('across the whole catalogue, what is for people is closed to apps, and no app reaches another channel', async () => {
  const admin = await server.admin();
  const [inside, outside] = [await admin.createChannel('Inside'), await admin.createChannel('Outside')];
  const assistant = await connect(admin, { channels: [inside], groups: ALL_GROUPS });
  const grantable = rightsOf(ALL_GROUPS);

  expect(tools.filter(({ name }) => FOR_PEOPLE.test(name))).toEqual([]);
  expect(tools.filter(({ guard }) => !grantable.includes(guard.permission)).map(({ name }) => name)).toEqual([
    'channel_list',
    'login_connections',
    'own_activity',
  ]);
  expect(JSON.stringify(await assistant.call('channel_list'))).not.toContain(outside);

  for (const operation of operations.filter((one) => !tools.includes(one))) {
    await expect(assistant.call(operation.name, { channel: inside })).rejects.toThrow('Unknown tool');
  }
  for (const { name } of tools.filter(({ guard }) => guard.permission)) {
    for (const channel of [outside, 'Outside']) {
      await expect(assistant.call(name, { channel })).rejects.toMatchObject({ code: 'channel_not_found' });
    }
  }
  for (const { name } of catalogue.openTo('person').filter(({ callers }) => !callers.includes('visitor'))) {
    const headers = { origin: server.url, authorization: `Bearer ${assistant.tokens.access_token}` };
    expect([name, (await fetch(`${server.url}/api/${name}`, { method: 'POST', headers })).status]).toEqual([
      name,
      401,
    ]);
  }
});

it('every admin operation, and only those, is named so and refuses anyone else', async () => {
  const person = await server.person();
  const named = operations.filter(({ name }) => name.startsWith('admin_'));
  expect(operations.filter(({ guard }) => guard === 'admin')).toEqual(named);
  for (const { name } of named)
    await expect(person.call(name)).rejects.toMatchObject({ code: 'role_lacks_right' });
});

it('every operation on a channel refuses a stranger to it, and a member whose role lacks its right', async () => {
  const { owner, channel } = await server.owner();
  const { id: role } = await owner.call('role_create', { channel, title: 'Guest', rights: [] });
  const [member, stranger] = [await server.member(owner, channel, role), await server.person()];
  const guarded = catalogue.openTo('person').filter(({ guard }) => guard.permission);
  for (const { name } of guarded) {
    await expect(stranger.call(name, { channel })).rejects.toMatchObject({ code: 'channel_not_found' });
  }
  for (const { name } of guarded.filter(({ guard }) => guard.permission !== 'channel:read')) {
    await expect(member.call(name, { channel })).rejects.toMatchObject({ code: 'role_lacks_right' });
  }
});
