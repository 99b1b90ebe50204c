import { describe, expect, it } from '@jest/globals';
import { MINUTE, SECOND } from '@stagedoor/kernel';
import { advanceClock, Assistant, OAuthApp, useServer } from '@stagedoor/testing';

// Each case is the shape of a request that a real client has sent, and some server has refused.
const server = useServer({ STAGEDOOR_REFRESH_GRACE_SECONDS: '3600' }, 'api');

/** Signs in, refreshes and calls a tool, and returns the scope that the app ended up with. */
async function works(app, { authorize, exchange, refresh } = {}) {
  const { owner, channel } = await server.owner();
  const choice = { groups: ['read'], channels: [{ id: channel, write: false }] };
  const first = await app.exchange(await app.authorize(owner, choice, authorize), exchange);
  const tokens = await app.refresh(first, refresh);
  expect(await new Assistant(app, tokens).list('channel_list')).toMatchObject([{ id: channel }]);
  return tokens.scope;
}

const register = (metadata, redirect) => OAuthApp.register(server.url, metadata, redirect);
const everywhere = (parameters) => ({ authorize: parameters, exchange: parameters, refresh: parameters });
const answerTo = (app, parameters) => fetch(app.authorizeUrl(parameters), { redirect: 'manual' });

describe('the resource', () => {
  it.each(['', '/', '/mcp/', '/mcp?team=blue'])('may be our origin followed by "%s"', async (rest) => {
    expect(await works(await register(), everywhere({ resource: server.url + rest }))).toBe('read');
  });

  it('may be left out everywhere', async () => {
    expect(await works(await register(), everywhere({ resource: undefined }))).toBe('read');
  });

  it('may be left out of a refresh', async () => {
    expect(await works(await register(), { refresh: { resource: undefined } })).toBe('read');
  });

  it('may not be another server', async () => {
    const response = await answerTo(await register(), { resource: 'https://other.example/mcp' });
    expect(response.headers.get('location')).toContain('error=invalid_target');
  });
});

describe('the scope', () => {
  it.each(['read offline_access', 'openid profile email', 'mcp:tools', ''])('may be "%s"', async (scope) => {
    const parameters = { scope, nonce: 'n', max_age: '0', prompt: 'consent' };
    expect(await works(await register({ scope }), { authorize: parameters, refresh: { scope } })).toBe(
      'read',
    );
  });

  it('need not name offline_access for a refresh token to be issued', async () => {
    expect(await works(await register(), { authorize: { scope: 'read' } })).toBe('read');
  });

  it('means Read when it is left out, and every group is offered all the same', async () => {
    const { owner } = await server.owner();
    const request = await (await register()).ask(owner, { scope: undefined });
    const { groups } = await owner.call('consent_get', { request });
    expect(groups.filter(({ requested }) => requested)).toMatchObject([{ name: 'read' }]);
    expect(groups.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['chat_send', 'automations', 'automations_admin']),
    );
  });
});

describe('a redirect', () => {
  it.each([
    ['http://127.0.0.1:33418/', 'http://127.0.0.1:50123/'],
    ['http://localhost:33418/callback', 'http://localhost:50123/callback'],
    ['http://localhost/callback', 'http://localhost:50123/callback'],
  ])('that was registered as %s may come as %s', async (registered, used) => {
    expect(await works(await register({ redirect_uris: [registered] }, used))).toBe('read');
  });

  const CURSOR = [
    'cursor://anysphere.cursor-mcp/oauth/callback',
    'https://www.cursor.com/agents/mcp/oauth/callback',
    'http://localhost:8787/callback',
  ];

  it.each(
    CURSOR.flatMap((redirect) => [
      [redirect, 'web'],
      [redirect, undefined],
    ]),
  )('to %s works among others of every kind, with the type %s', async (redirect, application_type) => {
    expect(await works(await register({ redirect_uris: CURSOR, application_type }, redirect))).toBe('read');
  });

  it('may go to any HTTPS address', async () => {
    expect(await works(await register({}, 'https://grok.com/connectors-oauth-exchange-code/'))).toBe('read');
  });

  it.each(['http://example.com/callback', 'javascript:alert(1)', 'data:text/html,x'])(
    'cannot be registered as %s',
    async (redirect) => {
      await expect(register({}, redirect)).rejects.toMatchObject({ error: 'invalid_redirect_uri' });
    },
  );

  it.each(['http://127.0.0.1:33418/other', 'https://other.example/callback'])(
    'is not followed to %s, which was not registered',
    async (redirect_uri) => {
      const response = await answerTo(await register(), { redirect_uri });
      expect([response.status, response.headers.get('location')]).toEqual([400, null]);
    },
  );

  it('is a 303 after consent, so that the browser sends no POST to the app', async () => {
    const { owner, channel } = await server.owner();
    const request = await (await register()).ask(owner);
    const choice = { request, groups: ['read'], channels: [{ id: channel, write: false }] };
    expect((await owner.fetch((await owner.call('consent_allow', choice)).redirect)).status).toBe(303);
  });
});

it('a registration may hold empty fields and grants that we lack', async () => {
  const app = await register({
    logo_uri: null,
    tos_uri: '',
    contacts: [],
    grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
  });
  expect(await works(app)).toBe('read');
});

it.each([
  ['76 seconds', 76 * SECOND],
  ['59 minutes, where the grace time is an hour', 59 * MINUTE],
])('a second process may refresh with the same token after %s', async (_, delay) => {
  const { owner, channel } = await server.owner();
  const app = await register();
  const choice = { groups: ['read'], channels: [{ id: channel, write: false }] };
  const tokens = await app.exchange(await app.authorize(owner, choice));
  const { refresh_token } = await app.refresh(tokens);
  advanceClock(delay);
  expect(await app.refresh(tokens)).toMatchObject({ refresh_token });
});

it('a call from an old tool list is refused in the result, with where to change that', async () => {
  const { owner, channel } = await server.owner();
  const app = await register();
  const choice = { groups: ['read'], channels: [{ id: channel, write: true }] };
  const assistant = new Assistant(app, await app.exchange(await app.authorize(owner, choice)));

  expect((await assistant.tools()).map(({ name }) => name)).not.toContain('automation_delete');
  await expect(assistant.call('automation_delete', { channel, automation: 'any' })).rejects.toMatchObject({
    code: 'right_not_granted',
    message: expect.stringContaining(`${server.url}/dashboard/settings/ai`),
  });
});
