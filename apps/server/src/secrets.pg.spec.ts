import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  Assistant,
  eventually,
  freshStore,
  graphOf,
  OAuthApp,
  PASSWORD,
  Person,
  Receiver,
  ServerProcess,
} from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';

let store, server, receiver, monitor;
let sentToRedis = '';

beforeAll(async () => {
  [store, receiver] = await Promise.all([
    freshStore(),
    Receiver.start((_, answer) => answer.end('marker-answer')),
  ]);
  if (store.env.REDIS_URL) {
    // Not by ioredis, which throws when another client's command arrives together with the answer to MONITOR.
    monitor = spawn('redis-cli', ['-u', store.env.REDIS_URL, 'monitor']);
    monitor.stdout.setEncoding('utf8').on('data', (text) => (sentToRedis += text));
    await once(monitor.stdout, 'data');
  }
  server = await new ServerProcess(store.env).ready();
});

afterAll(async () => {
  monitor?.kill();
  await server.stop();
  await Promise.all([store.remove(), receiver.close()]);
});

async function signIn() {
  const person = await Person.setUp(server.setupLink);
  await expect(person.call('identity_confirm', { password: 'marker-wrong-password' })).rejects.toThrow(
    'wrong',
  );
  const channel = await person.createChannel();
  const app = await OAuthApp.register(server.url);
  const choice = { groups: ['read', 'automations_admin'], channels: [{ id: channel, write: true }] };
  const callback = await app.authorize(person, choice);
  const first = await app.exchange(callback);
  const second = await app.refresh(first);
  const { client_secret } = await fetch(`${server.url}/register`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ redirect_uris: ['https://assistant.example/callback'] }),
  }).then((response) => response.json());

  const credentials = [
    ...[first, second].flatMap(({ access_token, refresh_token }) => [access_token, refresh_token]),
    ...person.cookies.values(),
    callback.searchParams.get('code'),
    client_secret,
  ];
  return { channel, assistant: new Assistant(app, second), credentials };
}

it('no password, token, webhook address, argument or answer is in the database, the queue or the log', async () => {
  const { channel, assistant, credentials } = await signIn();
  const hook = [
    'webhook',
    { url: receiver.url('/marker-path?key=marker-query'), body: { key: 'marker-body' } },
  ];
  const graph = graphOf(['timer', { everySeconds: 1 }], hook);
  await assistant.call('automation_create', { channel, name: 'stored-on-purpose', ...graph });
  await expect(assistant.call('automation_list', { channel: 'marker-argument' })).rejects.toThrow('no such');
  await eventually(() => expect(receiver.requests.length).toBeGreaterThan(1));

  // A failed query is the likeliest way for a value to reach the log.
  await withDatabase(store.env, (query) => query(`ALTER TABLE contents ADD CHECK (false) NOT VALID`));
  await expect(
    assistant.call('automation_create', { channel, name: 'marker-name', ...graph }),
  ).rejects.toThrow('log');
  await server.stop();

  const everything = JSON.stringify([await withDatabase(store.env, dump), sentToRedis, server.output]);
  // The search would find a leak: it finds a row, a job and a log line that are meant to be there.
  for (const present of ['stored-on-purpose', 'timer-fire', 'violates check'])
    expect(everything).toContain(present);
  const secrets = ['marker-', PASSWORD, store.env.STAGEDOOR_SECRET, ...credentials];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});
