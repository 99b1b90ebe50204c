import { describe, expect, it } from '@jest/globals';
import {
  connect,
  eventually,
  graphOf,
  PASSWORD,
  ServerProcess,
  tokenOf,
  useServer,
} from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';

const server = useServer({ STAGEDOOR_PROXIES: '127.0.0.1, ::1' });
const signedIn = async (person) => (await person.call('session_get')).person !== null;

const signInWith = (person, headers, password = PASSWORD) =>
  person.fetch('/api/session_start', {
    method: 'POST',
    headers: { origin: server.url, 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ email: person.email, password }),
  });

it('the signed-in devices are listed, and each can be signed out by its own person', async () => {
  const [person, stranger] = [await server.person(), await server.person()];
  const laptop = person.elsewhere();
  const agent = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';
  await signInWith(laptop, { 'user-agent': agent, 'x-forwarded-for': '203.0.113.7' });
  const devices = await person.list('device_list');
  expect(devices).toMatchObject([
    { device: 'Firefox on Windows', address: '203.0.113.7', current: false },
    { current: true },
  ]);

  await expect(stranger.call('device_sign_out', { device: devices[0].id })).rejects.toMatchObject({
    code: 'not_found',
  });
  await person.call('device_sign_out', { device: devices[0].id });
  expect([await signedIn(person), await signedIn(laptop)]).toEqual([true, false]);
});

it('behind a proxy, a stranger’s wrong passwords lock out only the stranger', async () => {
  const person = await server.person();
  const from = (address, password) =>
    signInWith(person.elsewhere(), { 'x-forwarded-for': address }, password);
  for (let guess = 0; guess < 10; guess++) await from('203.0.113.8', 'a wrong guess');
  expect([(await from('203.0.113.8')).status, (await from('203.0.113.9')).status]).toEqual([429, 200]);
});

it('without mail, a link is shown to the admin, after a fresh confirmation', async () => {
  const [person, admin] = [await server.person(), await server.admin()];
  await person.call('password_forgot', { email: person.email });
  await expect(admin.call('admin_link_list')).rejects.toMatchObject({ code: 'confirmation_required' });
  await admin.confirm();
  const [{ to, link }] = await admin.list('admin_link_list');
  expect(to).toBe(person.email);
  await expect(person.call('password_reset', { token: tokenOf(link), password: PASSWORD })).resolves.toEqual(
    {},
  );
});

it('a disabled person is signed out, and stays out until they are enabled and sign in anew', async () => {
  const [person, admin] = [await server.person(), await server.admin()];
  await admin.confirm();
  await admin.call('admin_person_update', { person: person.id, disabled: true });
  expect(await signedIn(person)).toBe(false);
  await expect(person.elsewhere().signIn()).rejects.toMatchObject({ code: 'account_disabled' });

  await admin.call('admin_person_update', { person: person.id, disabled: false });
  expect(await signedIn(person)).toBe(false);
  await person.signIn();
  await expect(admin.call('admin_person_update', { person: admin.id, disabled: true })).rejects.toThrow(
    'Another admin',
  );
});

describe('deleting an account', () => {
  it('needs a fresh confirmation, and no channel that others would lose', async () => {
    const { owner, channel } = await server.owner();
    await expect(owner.call('account_delete')).rejects.toMatchObject({ code: 'confirmation_required' });
    await server.member(owner, channel, 'viewer');
    await owner.confirm();
    await expect(owner.call('account_delete')).rejects.toThrow('You own “Night Owls”');
  });

  it('erases what is personal, leaves every event, and the journal still replays', async () => {
    const [person, heir] = [await server.person('erasable@example.com'), await server.person()];
    await person.call('account_rename', { name: 'Erasable Name' });
    const [own, given] = [
      await person.createChannel('Erasable channel'),
      await person.createChannel('Given away'),
    ];
    const assistant = await connect(person, { channels: [own], name: 'Erasable app' });
    await assistant.call('automation_create', {
      channel: own,
      name: 'Erasable automation',
      ...graphOf(['manual']),
    });
    await person.invite(heir, given, 'viewer');
    await person.confirm();
    await person.call('channel_transfer', { channel: given, member: heir.id });
    const events = await server.sql('SELECT * FROM events ORDER BY seq');

    await person.call('account_delete');
    expect(await assistant.status()).toBe(401);
    await eventually(async () => expect(await server.sql('SELECT 1 FROM reactions')).toEqual([]));
    expect(await server.sql('SELECT * FROM events ORDER BY seq LIMIT $1', [events.length])).toEqual(events);
    const live = await dump((statement) => server.sql(statement));
    expect(JSON.stringify(live)).not.toMatch(/erasable/i);

    await server.stop();
    const before = await withDatabase(server.env, dump);
    expect(await new ServerProcess(server.env, ['rebuild']).ended).toBe(0);
    expect(await withDatabase(server.env, dump)).toEqual(before);
    await server.start();
    expect(await heir.list('channel_list')).toMatchObject([{ name: 'Given away' }]);
    await expect(server.person('erasable@example.com')).resolves.toBeDefined();
  });

  it('leaves no channel without an owner, even one that is created meanwhile', async () => {
    const person = await server.person();
    await person.confirm();
    await Promise.allSettled([person.createChannel(), person.call('account_delete')]);
    expect(await server.sql('SELECT 1 FROM members WHERE person NOT IN (SELECT id FROM people)')).toEqual([]);
  });

  it('is refused to the only admin', async () => {
    const admin = await server.admin();
    await admin.confirm();
    for (const { id, admin: is } of await admin.list('admin_person_list', { limit: 200 })) {
      if (is && id !== admin.id) await admin.call('admin_person_update', { person: id, admin: false });
    }
    await expect(admin.call('account_delete')).rejects.toThrow('the only admin');
  });
});
