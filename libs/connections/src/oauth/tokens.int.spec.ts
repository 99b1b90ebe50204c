import { EventEmitter, once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, it } from '@jest/globals';
import { Crowd } from '@stagedoor/gate';
import { HOUR, MINUTE, SECOND } from '@stagedoor/kernel';
import { advanceClock, Assistant, connect, OAuthApp, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const INVALID_GRANT = { error: 'invalid_grant' };

async function authorized() {
  const { owner, channel } = await server.owner();
  const app = await OAuthApp.register(server.url);
  const callback = await app.authorize(owner, {
    groups: ['read'],
    channels: [{ id: channel, write: false }],
  });
  return { owner, app, callback };
}

async function connected() {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  return { owner, assistant, app: assistant.app, tokens: assistant.tokens };
}

const endings = async (owner) =>
  (await owner.list('connection_list', { ended: true })).map(({ ending }) => ending);

it('a full node tells an app to refresh later, and its token stays good', async () => {
  const { app, tokens } = await connected();
  const others = Object.assign(new EventEmitter(), { closed: false }).setMaxListeners(0);
  for (let caller = 0; caller < 1000; caller++) server.get(Crowd).enter(`other ${caller}`, others);

  const answer = await fetch(`${server.url}/token`, { method: 'POST' });
  const refusal = await app.refresh(tokens).catch((error) => error);
  const page = await fetch(app.authorizeUrl());
  others.emit('close');

  expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '1']);
  expect(refusal).toMatchObject({ error: 'temporarily_unavailable' });
  expect([page.status, await page.text()]).toEqual([503, expect.stringMatching(/<html[^]*too busy/)]);
  expect(await server.sql(`SELECT * FROM mishaps WHERE reason LIKE '%busy%'`)).toEqual([]);
  expect(await app.refresh(tokens)).toHaveProperty('access_token');
});

it('a request whose body has yet to come holds no place', async () => {
  const { app, tokens } = await connected();
  const headers = { 'content-length': '10', expect: '100-continue' };
  const slow = Array.from({ length: 100 }, () =>
    request(`${server.url}/token`, { method: 'POST', headers }).on('error', () => undefined),
  );
  await Promise.all(slow.map((one) => once(one, 'continue')));

  expect(await app.refresh(tokens).catch((error) => error)).toHaveProperty('access_token');
  for (const one of slow) one.destroy();
});

describe('PKCE (RFC 7636)', () => {
  it.each([
    ['no challenge', { code_challenge: undefined, code_challenge_method: undefined }],
    ['the plain method', { code_challenge_method: 'plain' }],
  ])('refuses %s, also from a client with a secret', async (_, parameters) => {
    const app = await OAuthApp.register(server.url, { token_endpoint_auth_method: 'client_secret_post' });
    const response = await fetch(app.authorizeUrl(parameters), { redirect: 'manual' });
    expect(new URL(response.headers.get('location')).searchParams.get('error')).toBe('invalid_request');
  });

  it('refuses a wrong verifier, which does not spoil the code for its app', async () => {
    const { app, callback } = await authorized();
    await expect(app.exchange(callback, { code_verifier: 'x'.repeat(43) })).rejects.toMatchObject(
      INVALID_GRANT,
    );
    await expect(app.exchange(callback)).resolves.toHaveProperty('access_token');
  });
});

describe('a code (RFC 6749 §4.1.2)', () => {
  it('comes back with the state and the issuer (RFC 9207)', async () => {
    const { callback } = await authorized();
    expect(Object.fromEntries(callback.searchParams)).toMatchObject({ state: 'some state', iss: server.url });
  });

  it('is redeemed by one of several parallel requests at most', async () => {
    const { app, callback } = await authorized();
    const answers = await Promise.allSettled(Array.from({ length: 8 }, () => app.exchange(callback)));
    expect(answers.filter(({ reason }) => reason?.error === 'invalid_grant')).toHaveLength(7);
  });

  it.each([0, 10])('ends the connection when it is used again after %i minutes', async (minutes) => {
    const { owner, app, callback } = await authorized();
    const tokens = await app.exchange(callback);
    advanceClock(minutes * MINUTE);
    await expect(app.exchange(callback)).rejects.toMatchObject(INVALID_GRANT);

    expect(await new Assistant(app, tokens).status()).toBe(401);
    expect(await endings(owner)).toEqual(['code_reused']);
  });

  it('is of no use to another client, or after a minute', async () => {
    const { app, callback } = await authorized();
    const other = await OAuthApp.register(server.url);
    await expect(app.exchange(callback, { client_id: other.id })).rejects.toMatchObject(INVALID_GRANT);
    advanceClock(MINUTE + SECOND);
    await expect(app.exchange(callback)).rejects.toMatchObject(INVALID_GRANT);
  });
});

describe('a refresh token', () => {
  it('gives parallel requests the same successor, and is one refresh on record', async () => {
    const { app, assistant, tokens } = await connected();
    const answers = await Promise.all(Array.from({ length: 8 }, () => app.refresh(tokens)));

    expect(new Set(answers.map(({ refresh_token }) => refresh_token)).size).toBe(1);
    expect(answers[0].refresh_token).not.toBe(tokens.refresh_token);
    for (const answer of answers) expect(await new Assistant(app, answer).status()).toBe(200);
    expect(await server.eventsOf(`connection:${assistant.connection}`)).toEqual([
      'ConsentGiven',
      'AccessGranted',
      'TokensRefreshed',
    ]);
  });

  it('ends the connection, successor and all, when it is shown after the grace time', async () => {
    const { owner, app, tokens } = await connected();
    const next = await app.refresh(tokens);
    advanceClock(301 * SECOND);

    await expect(app.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT);
    await expect(app.refresh(next)).rejects.toMatchObject(INVALID_GRANT);
    expect(await new Assistant(app, next).status()).toBe(401);
    expect(await endings(owner)).toEqual(['token_reused']);
  });

  it('is of no use to another client, which ends nothing by trying', async () => {
    const { app, tokens } = await connected();
    const other = await OAuthApp.register(server.url);
    await expect(other.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT);
    await expect(app.refresh(tokens)).resolves.toHaveProperty('access_token');
  });

  it('replaces an access token whose hour is up, also after a restart', async () => {
    const { assistant } = await connected();
    advanceClock(HOUR + SECOND);
    expect(await assistant.status()).toBe(401);

    await server.start('api');
    await assistant.refresh();
    expect(await assistant.status()).toBe(200);
  });
});

describe('revocation (RFC 7009)', () => {
  it.each(['access_token', 'refresh_token'])('of the %s ends the connection', async (kind) => {
    const { owner, app, assistant, tokens } = await connected();
    expect((await app.revoke(tokens[kind])).status).toBe(200);
    expect(await assistant.status()).toBe(401);
    expect(await endings(owner)).toEqual(['app_signed_out']);
  });

  it('of an unknown token, or by another client, ends nothing', async () => {
    const { app, assistant, tokens } = await connected();
    expect((await app.revoke('no such token')).status).toBe(200);
    await (await OAuthApp.register(server.url)).revoke(tokens.refresh_token);
    expect(await assistant.status()).toBe(200);
  });
});
