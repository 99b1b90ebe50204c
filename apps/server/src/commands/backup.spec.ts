import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { freshFolder, Receiver, runCommand, ServerProcess, withBell } from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';
import { writeBackupFile } from '../backup/backup-file';

const places = [];
const scratch = freshFolder();
const fileOf = (name) => join(scratch.env.STAGEDOOR_DATA_DIR, name);
let [first, secret, receiver, said] = [];

function place() {
  places.push(freshFolder());
  return { ...places.at(-1).env, ...(secret && { STAGEDOOR_SECRET: secret }) };
}

beforeAll(async () => {
  [first, receiver] = [place(), await Receiver.start()];
  const server = await new ServerProcess(first).ready();
  const { admin, assistant } = await withBell(server, receiver);
  said = await runCommand(first, 'backup', fileOf('first'));
  await admin.call('connection_disconnect', { connection: assistant.connection });
  await server.stop();
  secret = readFileSync(join(first.STAGEDOOR_DATA_DIR, 'secret'), 'utf8').trim();
}, 120_000);

afterAll(() => Promise.all([receiver.close(), ...[scratch, ...places].map((one) => one.remove())]));

it('a backup of a running server says where the secret is, holds none, and is its owner’s alone', async () => {
  expect(said).toEqual([0, expect.stringContaining(join(first.STAGEDOOR_DATA_DIR, 'secret'))]);
  expect(gunzipSync(readFileSync(fileOf('first'))).toString()).not.toContain(secret);
  expect(statSync(fileOf('first')).mode & 0o777).toBe(0o600);
});

it('a backup names the database that it copied, and takes only a new file', async () => {
  expect(said[1]).toContain(`of the embedded database in ${first.STAGEDOOR_DATA_DIR} to`);
  expect(await runCommand(first, 'backup', fileOf('first'))).toEqual([
    1,
    expect.stringContaining('exists already'),
  ]);
  expect(await runCommand(first, 'backup', '-')).toEqual([1, expect.stringContaining('needs a file')]);
});

it('a restored database has every row, and is not restored into again', async () => {
  const copy = place();
  await runCommand(first, 'backup', fileOf('stopped'));
  await runCommand(copy, 'restore', fileOf('stopped'));
  expect(await runCommand(copy, 'restore', fileOf('first'))).toEqual([
    1,
    expect.stringContaining('not empty'),
  ]);
  const rowsOf = async (env) =>
    Object.entries(await withDatabase(env, dump))
      .filter(([name, rows]) => rows.length > 0 && /^public\.(?!installation|restorations|uses)/.test(name))
      .sort();
  expect(await rowsOf(copy)).toEqual(await rowsOf(first));
}, 120_000);

it('a file that is cut off, changed or newer, or a wrong secret, is refused with nothing changed', async () => {
  const [env, bytes] = [place(), readFileSync(fileOf('first'))];
  const text = gunzipSync(bytes).toString();
  writeFileSync(fileOf('cut'), bytes.subarray(0, -40));
  writeFileSync(fileOf('short'), gzipSync(text.replace(/.*\n$/, '')));
  writeFileSync(fileOf('changed'), gzipSync(text.replace('Bell', 'Gong')));
  writeFileSync(fileOf('prose'), gzipSync('Dear diary'));
  await writeBackupFile(
    fileOf('newer'),
    secret,
    { at: new Date().toISOString(), migrations: ['Future1'] },
    [],
  );
  for (const [name, words, given = secret] of [
    ['cut', 'cut off'],
    ['short', 'cut off'],
    ['changed', 'damaged'],
    ['prose', 'not a backup'],
    ['newer', 'newer release'],
    ['missing', 'ENOENT'],
    ['first', 'secret is not the one', 'x'.repeat(32)],
    ['first', 'needs the backup’s root secret', ''],
  ])
    expect(await runCommand({ ...env, STAGEDOOR_SECRET: given }, 'restore', fileOf(name))).toEqual([
      1,
      expect.stringContaining(words),
    ]);
  expect([
    readdirSync(env.STAGEDOOR_DATA_DIR),
    existsSync(join(first.STAGEDOOR_DATA_DIR, 'backup.sock')),
  ]).toEqual([[], false]);
});

it('a database from a newer release is refused in words, and a backup leaves its schema alone', async () => {
  await withDatabase(first, (query) =>
    query(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')`),
  );
  expect(await runCommand(first, 'backup', fileOf('as it is'))).toEqual([
    0,
    expect.stringContaining('Wrote'),
  ]);
  expect(await runCommand(first, 'start')).toEqual([1, expect.stringContaining('newer release')]);
});
