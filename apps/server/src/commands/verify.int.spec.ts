import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { eventually, freshFolder, freshStore, Person, runCommand, ServerProcess } from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';

it('verify passes the database and its export, and exits with 1 for a row that was added while Stagedoor was off', async () => {
  const [store, elsewhere] = [await freshStore(), freshFolder()];
  const run = (env, ...args) => runCommand(env, 'verify', ...args);
  const server = await new ServerProcess(store.env).ready();
  const admin = await Person.setUp(server.setupLink);
  await admin.createChannel();
  await eventually(async () =>
    expect((await admin.call('admin_verify')).finding).not.toContain('not sealed'),
  );
  const [file, { publicKey }] = [
    join(elsewhere.env.STAGEDOOR_DATA_DIR, 'export.jsonl'),
    await admin.call('admin_seals'),
  ];
  writeFileSync(file, await (await admin.post('export/audit', '{"format":"sealed"}')).text());
  await server.stop();

  expect(await run(store.env)).toEqual([0, expect.stringContaining('rows hold')]);
  expect(await run(elsewhere.env, file, '--key', publicKey)).toEqual([
    0,
    expect.stringContaining('rows hold'),
  ]);
  await withDatabase(store.env, (query) =>
    query(
      `INSERT INTO events (stream, version, type, schema_version, at, actor, call, data) VALUES ('forged', 1, 'SignedIn', 1, now(), '{}', '', '{}')`,
    ),
  );
  expect(await run(store.env)).toEqual([1, expect.stringContaining('although no worker was running')]);

  await withDatabase(store.env, (query) =>
    query('DELETE FROM migrations WHERE timestamp = (SELECT max(timestamp) FROM migrations)'),
  );
  expect(await run(store.env)).toEqual([1, expect.stringContaining('older release')]);
  await Promise.all([store.remove(), elsewhere.remove()]);
});

it('no command takes an empty database for an installation, or makes it one', async () => {
  const store = await freshStore();
  for (const args of [['verify'], ['rebuild'], ['reset-password', 'someone@example.com']]) {
    expect(await runCommand(store.env, ...args)).toEqual([1, expect.stringContaining('never been started')]);
  }
  expect(await withDatabase(store.env, dump)).toEqual({});
  await store.remove();
});
