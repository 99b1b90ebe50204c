import { expect, it } from '@jest/globals';
import {
  freePort,
  freshFolder,
  freshStore,
  Person,
  Receiver,
  runCommand,
  ServerProcess,
} from '@stagedoor/testing';

function doctor(env) {
  return runCommand(env, 'doctor');
}

it('doctor passes a running server, and names a public address that leads elsewhere', async () => {
  const [store, other] = [await freshStore(), await Receiver.start()];
  const server = await new ServerProcess(store.env).ready();
  expect(await doctor({ ...store.env, PUBLIC_URL: server.url })).toEqual([
    0,
    expect.stringMatching(/(ok {4}.*\n){5}/),
  ]);
  const admin = await Person.setUp(server.setupLink);
  expect(await admin.call('admin_health')).toMatchObject({ signIns: [] });
  expect(await doctor({ ...store.env, PUBLIC_URL: server.url.replace('localhost', '127.0.0.1') })).toEqual([
    1,
    expect.stringContaining('this same PUBLIC_URL'),
  ]);
  expect(await doctor({ ...store.env, PUBLIC_URL: other.url() })).toEqual([
    1,
    expect.stringContaining('answers 200, and not with a request to sign in'),
  ]);
  await server.stop();
  expect(await doctor({ ...store.env, STAGEDOOR_SECRET: 'x'.repeat(32), PUBLIC_URL: other.url() })).toEqual([
    1,
    expect.stringMatching(/FAIL {2}Database.*secret/),
  ]);
  await Promise.all([store.remove(), other.close()]);
});

it('doctor goes through every check, says how to fix each failure, and shows no password', async () => {
  const [folder, nowhere] = [freshFolder(), `user:hunter2@127.0.0.1:${await freePort()}`];
  const [code, output] = await doctor({
    ...folder.env,
    PORT: String(await freePort()),
    STAGEDOOR_SECRET: 'x'.repeat(32),
    DATABASE_URL: `postgres://${nowhere}/x`,
    REDIS_URL: `redis://${nowhere}`,
    SMTP_URL: `smtp://${nowhere}`,
  });
  expect([code, output]).toEqual([
    1,
    expect.stringMatching(
      /DATABASE_URL.*REDIS_URL.*SMTP_URL.*PUBLIC_URL.*Failed: Database, Queue, Mail, Address/s,
    ),
  ]);
  expect(output).not.toContain('hunter2');
  await folder.remove();
});
