import { describe, expect, it } from '@jest/globals';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, connect, OAuthApp, useServer } from '@stagedoor/testing';
import { verifiedAs } from './verified-list';

const server = useServer({}, 'api');
const CLAUDE = 'https://claude.ai/api/mcp/auth_callback';

async function shownAs(metadata, redirect) {
  const person = await server.person();
  const request = await (await OAuthApp.register(server.url, metadata, redirect)).ask(person);
  return (await person.call('consent_get', { request })).verifiedAs;
}

describe('an app is Verified', () => {
  it('by an exact redirect on the list, under the list’s name', async () => {
    expect(await shownAs({ client_name: 'Anything' }, CLAUDE)).toBe('Claude');
  });

  it('by its client-id URL', () => {
    const list = new Map([['https://assistant.example/client.json', 'Example']]);
    expect(
      verifiedAs(list, { app: 'https://assistant.example/client.json', redirect: 'http://localhost/' }),
    ).toBe('Example');
  });

  it.each([
    ['its name', { client_name: 'Claude' }, 'https://claude.example/callback'],
    ['a redirect that is only alike', {}, `${CLAUDE}/`],
    [
      'a listed redirect that it registered and does not use',
      { redirect_uris: [CLAUDE, 'https://other.example/'] },
      'https://other.example/',
    ],
  ])('never by %s', async (_, metadata, redirect) => {
    expect(await shownAs(metadata, redirect)).toBeNull();
  });

  it.each([
    'http://127.0.0.1/callback',
    'https://localhost/callback',
    'cursor://anysphere.cursor-mcp/oauth/callback',
  ])('never by %s, which the admin cannot even list', async (address) => {
    expect(verifiedAs(new Map([[address, 'Listed']]), { app: 'id', redirect: address })).toBeNull();
    await expect(
      (await server.admin()).call('admin_verified_set', { address, name: 'Listed' }),
    ).rejects.toThrow('not loopback');
  });

  it('for as long as the admin lists it, also once it is connected', async () => {
    const [admin, { owner, channel }] = [await server.admin(), await server.owner()];
    const app = await OAuthApp.register(server.url, {}, 'https://ours.example/callback');
    await app.authorize(owner, { groups: ['read'], channels: [{ id: channel, write: false }] });
    const [{ address, connections: live }] = await admin.list('admin_app_list');
    expect(live).toBe(1);
    await admin.confirm();
    for (const name of ['Ours', null]) {
      await admin.call('admin_verified_set', { address, name });
      expect(await owner.list('connection_list')).toMatchObject([{ verifiedAs: name }]);
    }
  });
});

describe('a registration that never got a consent', () => {
  it('is gone after a day, unlike one that did', async () => {
    const { owner, channel } = await server.owner();
    const [unused, { app: used }] = [
      await OAuthApp.register(server.url),
      await connect(owner, { channels: [channel] }),
    ];
    advanceClock(DAY);
    await expect(unused.ask(owner)).rejects.toThrow('answered 400');
    await expect(used.ask(owner)).resolves.toEqual(expect.any(String));
  });

  it('counts towards a limit of 100 an hour, unlike one that did', async () => {
    const { owner, channel } = await server.owner();
    await connect(owner, { channels: [channel] });
    for (let count = 0; count < 100; count++) await OAuthApp.register(server.url);
    await expect(OAuthApp.register(server.url)).rejects.toThrow('Retry in');
  });
});
