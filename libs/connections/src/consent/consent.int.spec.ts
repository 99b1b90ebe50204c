import { describe, expect, it } from '@jest/globals';
import { MINUTE } from '@stagedoor/kernel';
import { advanceClock, Assistant, OAuthApp, PASSWORD, Person, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');

async function asked(parameters, metadata) {
  const { owner, channel } = await server.owner();
  const app = await OAuthApp.register(server.url, metadata);
  const request = await app.ask(owner, parameters);
  const allow = (choice) =>
    owner.call('consent_allow', {
      request,
      groups: ['read'],
      channels: [{ id: channel, write: true }],
      ...choice,
    });
  return { owner, channel, app, request, allow };
}

describe('the offer', () => {
  it('names the app, its host, and the tools that each group unlocks', async () => {
    const { owner, request } = await asked({ scope: 'automations' });
    const offer = await owner.call('consent_get', { request });

    expect(offer).toMatchObject({ appName: 'Test Assistant', returnsTo: '127.0.0.1', local: true });
    const group = offer.groups.find(({ name }) => name === 'automations');
    expect(group.requested).toBe(true);
    expect(group.tools.map(({ name }) => name)).toContain('automation_create');
    expect(group.tools.map(({ name }) => name)).not.toContain('automation_list');
  });

  it('cuts an app’s name down to one printable line', async () => {
    const { owner, request } = await asked({}, { client_name: `Good\u202e\nApp${'!'.repeat(500)}` });
    expect((await owner.call('consent_get', { request })).appName).toBe(`Good  App${'!'.repeat(91)}`);
  });

  it('needs a sign-in', async () => {
    const { request } = await asked();
    await expect(new Person(server.url).call('consent_get', { request })).rejects.toMatchObject({
      status: 401,
    });
  });
});

describe('a channel', () => {
  it('cannot be given by someone whose role may not connect apps', async () => {
    const { owner, request, allow } = await asked();
    const { channel, owner: host } = await server.owner();
    await host.invite(owner, channel, 'moderator');

    const { channels } = await owner.call('consent_get', { request });
    expect(channels.find(({ id }) => id === channel)).toMatchObject({
      own: false,
      obstacle: 'Your role, Moderator, may not connect apps here.',
    });
    await expect(allow({ channels: [{ id: channel, write: false }] })).rejects.toMatchObject({
      code: 'role_lacks_right',
    });
  });

  it('cannot be given by a stranger to it, and the request stays open', async () => {
    const { allow } = await asked();
    const { channel } = await server.owner();
    await expect(allow({ channels: [{ id: channel, write: false }] })).rejects.toMatchObject({
      code: 'channel_not_found',
    });
    await expect(allow()).resolves.toHaveProperty('redirect');
  });
});

describe('a high-risk group', () => {
  const risky = { groups: ['automations_admin'] };

  it('needs the password, given for this very request', async () => {
    const { owner, app, request, allow } = await asked();
    await owner.call('identity_confirm', { password: PASSWORD });
    await owner.call('identity_confirm', { request: await app.ask(owner), password: PASSWORD });
    await expect(owner.call('identity_confirm', { request, password: 'a wrong guess' })).rejects.toThrow(
      'wrong',
    );
    await expect(allow(risky)).rejects.toMatchObject({ code: 'confirmation_required' });

    await owner.call('identity_confirm', { request, password: PASSWORD });
    await expect(allow(risky)).resolves.toHaveProperty('redirect');
  });

  it('is not covered by having just signed in', async () => {
    const { owner, allow } = await asked();
    await owner.signIn();
    await expect(allow(risky)).rejects.toMatchObject({ code: 'confirmation_required' });
  });

  it('needs it again after five minutes', async () => {
    const { owner, request, allow } = await asked();
    await owner.call('identity_confirm', { request, password: PASSWORD });
    advanceClock(5 * MINUTE);
    await expect(allow(risky)).rejects.toMatchObject({ code: 'confirmation_required' });
  });
});

describe('an answer', () => {
  it.each([
    ['more', 'read', ['read', 'automations']],
    ['less', 'read automations automations_admin', ['read']],
  ])('may give %s than the app asked for', async (_, scope, groups) => {
    const { owner, channel, app } = await asked();
    const choice = { groups, channels: [{ id: channel, write: true }] };
    const tokens = await app.exchange(await app.authorize(owner, choice, { scope }));

    expect(tokens.scope).toBe(groups.join(' '));
    const [{ tools }] = await new Assistant(app, tokens).list('channel_list');
    expect(tools.includes('automation_create')).toBe(groups.includes('automations'));
  });

  it('of Deny returns access_denied with the state and the issuer, and is on record', async () => {
    const { owner, request } = await asked();
    const { redirect } = await owner.call('consent_deny', { request });
    const callback = new URL((await owner.fetch(redirect)).headers.get('location'));

    expect(Object.fromEntries(callback.searchParams)).toEqual({
      error: 'access_denied',
      error_description: 'The user denied the request.',
      state: 'some state',
      iss: server.url,
    });
    expect(
      await server.sql(`SELECT type FROM activity WHERE person = $1 AND type <> 'SignedIn'`, [owner.id]),
    ).toEqual([{ type: 'ConsentDenied' }]);
  });

  it('is given once, even by parallel clicks', async () => {
    const { owner, allow } = await asked();
    const answers = await Promise.allSettled([1, 2, 3, 4].map(() => allow()));
    expect(answers.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect(await owner.list('connection_list')).toHaveLength(1);
  });

  it('gives no code to a browser that did not both begin the request and answer it', async () => {
    const { owner: beginner, request } = await asked();
    const { owner: answerer, channel } = await server.owner();
    const choice = { request, groups: ['read'], channels: [{ id: channel, write: false }] };
    const { redirect } = await answerer.call('consent_allow', choice);

    expect((await beginner.fetch(`/authorize/${request}`)).status).toBe(400);
    expect((await answerer.fetch(redirect)).status).toBe(400);
  });

  it('is asked for again when the same app comes back in the same browser', async () => {
    const { owner, channel, app } = await asked();
    await app.authorize(owner, { groups: ['read'], channels: [{ id: channel, write: false }] });
    await expect(app.ask(owner)).resolves.toEqual(expect.any(String));
  });
});
