import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  Assistant,
  DocumentHost,
  freshStore,
  OAuthApp,
  PASSWORD,
  Person,
  ServerProcess,
} from '@stagedoor/testing';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

// The server has a process of its own, as Node reads the certificates that it trusts only at its start.
let host, store, server, person, channel;

async function start(env) {
  await server?.stop();
  server = await new ServerProcess({ ...store.env, NODE_EXTRA_CA_CERTS: host.certificate, ...env }).ready();
  if (!person) return;
  person = new Person(server.url);
  await person.call('session_start', { email: 'admin@example.com', password: PASSWORD });
}

beforeAll(async () => {
  [host, store] = await Promise.all([DocumentHost.start(), freshStore()]);
  await start();
  person = await Person.setUp(server.setupLink);
  channel = await person.createChannel();
});

afterAll(async () => {
  await server.stop();
  await store.remove();
  host.close();
});

const LOOPBACK = { client_name: 'Documented', redirect_uris: ['http://localhost/callback'] };
const appAt = (id, redirect = 'http://localhost:50123/callback') => new OAuthApp(server.url, id, redirect);
const authorize = (app) =>
  app.authorize(person, { groups: ['read'], channels: [{ id: channel, write: false }] });

async function statusOf(app, parameters) {
  return new Assistant(app, await app.exchange(await authorize(app), parameters)).status();
}

describe('a client ID metadata document', () => {
  it('lets its app in on any loopback port, with no registration', async () => {
    expect(await statusOf(appAt(host.publish('/plain.json', LOOPBACK)))).toBe(200);
  });

  it('may list a grant that we lack', async () => {
    const grant_types = [
      'authorization_code',
      'refresh_token',
      'urn:ietf:params:oauth:grant-type:device_code',
    ];
    expect(await statusOf(appAt(host.publish('/device.json', { ...LOOPBACK, grant_types })))).toBe(200);
  });

  it('must list the redirect', async () => {
    const app = appAt(host.publish('/strict.json', LOOPBACK), 'https://other.example/callback');
    await expect(app.ask(person)).rejects.toThrow('answered 400');
  });

  it('must name its own address', async () => {
    const id = host.publish('/borrowed.json', { ...LOOPBACK, client_id: host.url('/plain.json') });
    await expect(appAt(id).ask(person)).rejects.toThrow('answered 400');
  });
});

describe('an app with private_key_jwt', () => {
  let app, keys;

  beforeAll(async () => {
    keys = await generateKeyPair('RS256');
    host.paths.set('/keys.json', { keys: [await exportJWK(keys.publicKey)] });
    const redirect = 'https://assistant.example/callback';
    const metadata = { token_endpoint_auth_method: 'private_key_jwt', jwks_uri: host.url('/keys.json') };
    app = appAt(host.publish('/signed.json', { ...metadata, redirect_uris: [redirect] }), redirect);
  });

  const assertion = async (key = keys.privateKey) => ({
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await new SignJWT({
      iss: app.id,
      sub: app.id,
      aud: `${server.url}/token`,
      jti: randomUUID(),
    })
      .setProtectedHeader({ alg: 'RS256' })
      .setExpirationTime('1m')
      .sign(key),
  });

  it('gets in with an assertion', async () => {
    expect(await statusOf(app, await assertion())).toBe(200);
  });

  it('does not get in with none, or with another key’s', async () => {
    const forged = await assertion((await generateKeyPair('RS256')).privateKey);
    await expect(statusOf(app)).rejects.toMatchObject({ error: 'invalid_client' });
    await expect(statusOf(app, forged)).rejects.toMatchObject({ error: 'invalid_client' });
  });

  it('can use an assertion once, even in parallel', async () => {
    const tokens = await app.exchange(await authorize(app), await assertion());
    const once = await assertion();
    const answers = await Promise.allSettled([1, 2, 3, 4].map(() => app.refresh(tokens, once)));
    expect(answers.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });
});

describe('when a document cannot be fetched', () => {
  it('the last good copy stands in, unless its owner withdrew it', async () => {
    const [blocked, withdrawn] = ['/blocked.json', '/withdrawn.json'].map((path) =>
      host.publish(path, LOOPBACK),
    );
    for (const id of [blocked, withdrawn]) await appAt(id).ask(person);
    host.paths.set('/blocked.json', 403).set('/withdrawn.json', 404);
    await start();

    expect(await statusOf(appAt(blocked))).toBe(200);
    await expect(appAt(withdrawn).ask(person)).rejects.toThrow('answered 400');
  });

  it('a pinned one is used without a request', async () => {
    const file = `${host.certificate}.json`;
    writeFileSync(file, JSON.stringify([{ client_id: host.url('/pinned.json'), ...LOOPBACK }]));
    await start({ STAGEDOOR_PINNED_CLIENTS: file });

    expect(await statusOf(appAt(host.url('/pinned.json')))).toBe(200);
    expect(host.fetched).not.toContain('/pinned.json');
  });

  it('documents can be switched off, so that apps register instead', async () => {
    await start({ STAGEDOOR_CLIENT_DOCUMENTS: 'off' });
    const metadata = await (await fetch(`${server.url}/.well-known/oauth-authorization-server`)).json();

    expect(metadata).not.toHaveProperty('client_id_metadata_document_supported');
    await expect(appAt(host.url('/plain.json')).ask(person)).rejects.toThrow('answered 400');
    expect(await statusOf(await OAuthApp.register(server.url))).toBe(200);
  });
});

it('a document at a private address is not fetched', async () => {
  await start({ STAGEDOOR_ALLOW_HOSTS: '' });
  await expect(appAt(host.publish('/private.json', LOOPBACK)).ask(person)).rejects.toThrow('answered 400');
  expect(host.fetched).not.toContain('/private.json');
});
