import { randomUUID } from 'node:crypto';
import { beforeAll, expect, it } from '@jest/globals';
import {
  Authenticator,
  connect,
  freePort,
  IdentityProvider,
  OAuthApp,
  Person,
  tokenOf,
  useServer,
} from '@stagedoor/testing';

// No host is allowed: the provider is reached because the admin entered its address.
const server = useServer({ STAGEDOOR_ALLOW_HOSTS: '' }, 'api');
let admin, platform;

beforeAll(async () => {
  [admin, platform] = await Promise.all([server.admin(), IdentityProvider.start(server.url)]);
  await admin.confirm();
  await admin.call('admin_provider_save', platform.entry);
});

async function goThere(person, account, errand) {
  const { url, ticket } = await person.call('platform_sign_in_begin', { provider: 'backstage', ...errand });
  return { ticket, provider: 'backstage', query: await platform.visit(url, account) };
}

const roundTrip = async (person, account, errand) =>
  person.call('platform_sign_in_finish', await goThere(person, account, errand));

async function signInAs(account, invitation) {
  const browser = new Person(server.url);
  await roundTrip(browser, account, { purpose: 'sign_in', invitation });
  return Object.assign(browser, await browser.call('session_get'));
}

async function linked(...accounts) {
  const person = await server.person();
  await person.confirm();
  for (const account of accounts) await roundTrip(person, account, { purpose: 'link' });
  return person;
}

it('one person may link several accounts on the same platform, and sign in with each', async () => {
  const person = await linked('main', 'second');
  for (const account of ['main', 'second']) expect((await signInAs(account)).person.id).toBe(person.id);
});

it('login_connections lists them, to an app with no channel left and no right to read', async () => {
  const person = await linked('listed');
  const channel = await person.createChannel();
  const assistant = await connect(person, { channels: [channel], groups: ['automations'] });
  await person.call('connection_remove_channel', { connection: assistant.connection, channel });
  expect(await assistant.list('login_connections')).toMatchObject([
    { provider: 'password', account: person.email },
    { provider: 'backstage', account: 'listed@example.com' },
  ]);
});

it('accounts are never linked by a matching email address, even where sign-up is open', async () => {
  const person = await server.person('namesake@example.com');
  await expect(signInAs('namesake')).rejects.toThrow('linked to no account');

  await admin.call('admin_sign_up_set', { open: true });
  const { person: newcomer } = await signInAs('namesake');
  await admin.call('admin_sign_up_set', { open: false });
  expect(newcomer).toMatchObject({ name: 'namesake', email: null });
  expect(newcomer.id).not.toBe(person.id);
});

it('an invitation lets a newcomer in by a platform, which is then their only way and cannot be unlinked', async () => {
  const { owner, channel } = await server.owner();
  const { link } = await owner.call('invitation_create', { channel, role: 'viewer' });
  const newcomer = await signInAs('invited', tokenOf(link));
  expect(await newcomer.list('channel_list')).toMatchObject([{ id: channel }]);
  const [{ id: account }] = await newcomer.list('login_connections');
  await expect(newcomer.call('account_unlink', { account })).rejects.toThrow('only way to sign in');
});

it('linking needs a fresh confirmation, and an account that nobody else has linked', async () => {
  await linked('taken');
  await expect(roundTrip(await server.person(), 'free', { purpose: 'link' })).rejects.toMatchObject({
    code: 'confirmation_required',
  });
  await expect(linked('taken')).rejects.toThrow('linked to another person');
});

it('a platform confirms a high-risk consent only with an account that is already linked', async () => {
  const person = await linked('confirming');
  const channels = [{ id: await person.createChannel(), write: true }];
  const request = await (await OAuthApp.register(server.url)).ask(person);
  await expect(roundTrip(person, randomUUID(), { purpose: 'confirm', request })).rejects.toThrow(
    'not linked to yours',
  );

  await roundTrip(person, 'confirming', { purpose: 'confirm', request });
  await expect(
    person.call('consent_allow', { request, groups: ['automations_admin'], channels }),
  ).resolves.toBeDefined();
});

it('with two-factor on, a platform is half a sign-in and no confirmation', async () => {
  const person = await linked('careful');
  await Authenticator.enrol(person);
  expect(await signInAs('careful')).toMatchObject({ person: null, awaitsCode: true });
  await expect(roundTrip(person, 'careful', { purpose: 'confirm' })).rejects.toThrow('With two-factor on');
});

it('an answer counts only with the ticket that began it, in the session that began it', async () => {
  const [person, other] = [await linked(), await linked()];
  const [first, second] = [
    await goThere(person, 'one', { purpose: 'link' }),
    await goThere(person, 'two', { purpose: 'link' }),
  ];
  await expect(other.call('platform_sign_in_finish', first)).rejects.toThrow('begun elsewhere');
  await expect(person.call('platform_sign_in_finish', { ...first, query: second.query })).rejects.toThrow(
    'could not complete',
  );
  expect((await person.call('account_get')).accounts).toEqual([]);
});

it('a provider that cannot be discovered is not saved, and the cause is named', async () => {
  const issuer = `http://127.0.0.1:${await freePort()}`;
  await expect(
    admin.call('admin_provider_save', { ...platform.entry, provider: 'away', issuer }),
  ).rejects.toThrow('ECONNREFUSED');
  expect(await admin.list('admin_provider_list')).toMatchObject([
    { redirect: `${server.url}/sign-in/backstage` },
  ]);
});
