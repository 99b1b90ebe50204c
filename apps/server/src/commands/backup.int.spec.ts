import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  connect,
  discPng,
  eventually,
  everySecond,
  freePort,
  freshFolder,
  freshStore,
  pause,
  Person,
  Receiver,
  ServerProcess,
} from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';
import { writeBackupFile } from '../backup/backup-file';

const places = [];
const scratch = freshFolder();
const fileOf = (name) => join(scratch.env.STAGEDOOR_DATA_DIR, name);
let [first, common, receiver, admin, channel, assistant, said] = [];

async function run(env, ...args) {
  const command = new ServerProcess(env, args);
  return [await command.ended, command.output];
}

async function place(make) {
  places.push(await make());
  return { ...places.at(-1).env, ...common };
}

beforeAll(async () => {
  common = { PORT: String(await freePort()) };
  [first, receiver] = [await place(freshFolder), await Receiver.start()];
  const server = await new ServerProcess(first).ready();
  admin = await Person.setUp(server.setupLink);
  channel = await admin.createChannel('Zoë’s "quoted", (odd) \\ name');
  await admin.call('media_upload', { channel, name: 'disc.png', base64: discPng().toString('base64') });
  assistant = await connect(admin, { channels: [channel] });
  await assistant.call('automation_create', { channel, name: 'Bell', ...everySecond(receiver.url()) });
  while (receiver.requests.length < 2) await pause(100);
  said = await run(first, 'backup', fileOf('first'));
  await admin.call('connection_disconnect', { connection: assistant.connection });
  await server.stop();
  common.STAGEDOOR_SECRET = readFileSync(join(first.STAGEDOOR_DATA_DIR, 'secret'), 'utf8').trim();
}, 120_000);

afterAll(() => Promise.all([receiver.close(), ...[scratch, ...places].map((one) => one.remove())]));

it('a backup of a running server says where the secret is, holds none, and is its owner’s alone', async () => {
  expect(said).toEqual([0, expect.stringContaining(join(first.STAGEDOOR_DATA_DIR, 'secret'))]);
  expect(gunzipSync(readFileSync(fileOf('first'))).toString()).not.toContain(common.STAGEDOOR_SECRET);
  expect(statSync(fileOf('first')).mode & 0o777).toBe(0o600);
});

it('a backup names the database that it copied, and takes only a new file', async () => {
  expect(said[1]).toContain(`of the embedded database in ${first.STAGEDOOR_DATA_DIR} to`);
  expect(await run(first, 'backup', fileOf('first'))).toEqual([1, expect.stringContaining('exists already')]);
  expect(await run(first, 'backup', '-')).toEqual([1, expect.stringContaining('needs a file')]);
});

it('after a restore, there and back again, the tokens work, timers run, the seals verify, and the person is told', async () => {
  for (const [turn, [from, to, make]] of [
    ['first', 'second', freshStore],
    ['second', 'third', freshFolder],
  ].entries()) {
    const env = await place(make);
    const [code, output] = await run(env, 'restore', fileOf(from));
    expect([code, output]).toEqual([0, expect.stringMatching(/100% of.*this same STAGEDOOR_SECRET/s)]);
    expect(output).toContain(
      env.DATABASE_URL ? `at ${new URL(env.DATABASE_URL).host}` : env.STAGEDOOR_DATA_DIR,
    );
    const [server, rung] = [await new ServerProcess(env).ready(), receiver.requests.length];
    expect(await assistant.status()).toBe(200);
    await eventually(async () => {
      expect(receiver.requests.length).toBeGreaterThan(rung);
      expect((await admin.list('notice_list')).filter(({ kind }) => kind === 'restored')).toMatchObject(
        Array(turn + 1).fill({ locked: true, text: expect.stringContaining('“Test Assistant”') }),
      );
    });
    expect(await run(env, 'backup', fileOf(to))).toEqual([0, expect.stringContaining('STAGEDOOR_SECRET')]);
    await server.stop();
    expect(await run(env, 'verify')).toEqual([0, expect.stringMatching(/rows hold\.\n/)]);
  }
}, 180_000);

it('a restored database has every row, and is not restored into again', async () => {
  const copy = await place(freshFolder);
  await run(first, 'backup', fileOf('stopped'));
  await run(copy, 'restore', fileOf('stopped'));
  expect(await run(copy, 'restore', fileOf('first'))).toEqual([1, expect.stringContaining('not empty')]);
  const rowsOf = async (env) =>
    Object.entries(await withDatabase(env, dump))
      .filter(([name, rows]) => rows.length > 0 && /^public\.(?!installation|restorations|uses)/.test(name))
      .sort();
  expect(await rowsOf(copy)).toEqual(await rowsOf(first));
}, 120_000);

it('a file that is cut off, changed or newer, or a wrong secret, is refused with nothing changed', async () => {
  const [env, bytes] = [await place(freshFolder), readFileSync(fileOf('first'))];
  const text = gunzipSync(bytes).toString();
  writeFileSync(fileOf('cut'), bytes.subarray(0, -40));
  writeFileSync(fileOf('short'), gzipSync(text.replace(/.*\n$/, '')));
  writeFileSync(fileOf('changed'), gzipSync(text.replace('Bell', 'Gong')));
  writeFileSync(fileOf('prose'), gzipSync('Dear diary'));
  await writeBackupFile(
    fileOf('newer'),
    common.STAGEDOOR_SECRET,
    { at: new Date().toISOString(), migrations: ['Future1'] },
    [],
  );
  for (const [name, words, secret = common.STAGEDOOR_SECRET] of [
    ['cut', 'cut off'],
    ['short', 'cut off'],
    ['changed', 'damaged'],
    ['prose', 'not a backup'],
    ['newer', 'newer release'],
    ['missing', 'ENOENT'],
    ['first', 'secret is not the one', 'x'.repeat(32)],
    ['first', 'needs the backup’s root secret', ''],
  ])
    expect(await run({ ...env, STAGEDOOR_SECRET: secret }, 'restore', fileOf(name))).toEqual([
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
  expect(await run(first, 'backup', fileOf('as it is'))).toEqual([0, expect.stringContaining('Wrote')]);
  expect(await run(first, 'start')).toEqual([1, expect.stringContaining('newer release')]);
});
