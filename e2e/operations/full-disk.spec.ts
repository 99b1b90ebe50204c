import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from '@stagedoor/testing/assistant';
import { Person } from '@stagedoor/testing/person';
import { freePort } from '@stagedoor/testing/receiver';
import { ADMITTED, offTheRecord } from '@stagedoor/testing/record';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { freshFolder } from '@stagedoor/testing/store';
import { withDatabase } from '@stagedoor/testing/tables';
import { Traffic } from '../stage/cluster/traffic';
import { expect, test } from '../stage/fixtures';

const MEGABYTES = 128;
const SECRET = 's'.repeat(32);
let store, server, ballast;

// Mounting a disk takes root.
test.beforeEach(() => {
  store = freshFolder();
  ballast = join(store.env.STAGEDOOR_DATA_DIR, 'ballast');
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${MEGABYTES}m`, 'tmpfs', store.env.STAGEDOOR_DATA_DIR]);
});

test.afterEach(async () => {
  await server?.stop('SIGKILL');
  execFileSync('umount', [store.env.STAGEDOOR_DATA_DIR]);
  await store.remove();
});

/** Writes to near the end of the log's segment, which is 16 MB, and takes away the next, which is then made ahead. */
async function nearlyFillTheLog(env) {
  await server.stop();
  const left = `16777216 - (pg_current_wal_insert_lsn() - '0/0') % 16777216`;
  const [{ segment }] = await withDatabase(env, (query) =>
    query(
      `SELECT pg_walfile_name(pg_logical_emit_message(true, '', repeat('x', ((${left}) * 0.997 - 400000)::integer))) AS segment`,
    ),
  );
  server = await new ServerProcess(env).ready();
  const log = join(env.STAGEDOOR_DATA_DIR, 'database/pg_wal');
  for (const name of readdirSync(log)) if (name.startsWith('0') && name > segment) rmSync(join(log, name));
}

/** Fills the disk under a server that is being called, and waits for a call to be refused. */
async function fillUnderLoad({ beforehand = undefined, megabytesLeft = 0 } = {}) {
  const env = {
    ...store.env,
    PORT: String(await freePort()),
    STAGEDOOR_SECRET: SECRET,
    STAGEDOOR_CALLS_PER_MINUTE: '1e6',
  };
  server = await new ServerProcess(env).ready();
  const person = await Person.setUp(server.setupLink);
  const assistant = await connect(person, { channels: [await person.createChannel()] });
  await beforehand?.(env);
  const traffic = new Traffic(assistant, 'channel_list', 'after', 8);
  const outcome = () =>
    assistant.call('channel_list').then(
      () => 'ok',
      ({ code }) => code,
    );
  await expect.poll(() => traffic.answered.length).toBeGreaterThan(0);
  const { bavail, bsize } = statfsSync(store.env.STAGEDOOR_DATA_DIR);
  // The server may have taken a little meanwhile.
  await writeFile(ballast, Buffer.alloc(bavail * bsize - megabytesLeft * 2 ** 20)).catch(() => undefined);
  await expect
    .poll(outcome)
    .not.toBe('ok')
    .finally(() => traffic.stop());
  await expect.poll(() => server.output).toContain('No space left');
  return { env, outcome, answered: traffic.answered };
}

async function expectWhole(env, answered) {
  expect(await server.stop(), server.output).toBe(0);
  expect(offTheRecord(answered, await withDatabase(env, (query) => query(ADMITTED)), SECRET)).toEqual([]);
  const verify = new ServerProcess(env, ['verify']);
  expect(await verify.ended, verify.output).toBe(0);
}

test('while an embedded table cannot grow, calls are refused, and with room they go on', async () => {
  const { env, outcome, answered } = await fillUnderLoad();
  expect(server.output).toContain('could not extend file');

  rmSync(ballast);
  await expect.poll(outcome).toBe('ok');
  await expectWhole(env, answered);
});

test('when the write-ahead log cannot grow, the server stops and says why, and with room it starts whole', async () => {
  const { env, outcome, answered } = await fillUnderLoad({ beforehand: nearlyFillTheLog, megabytesLeft: 8 });
  expect(await server.ended, server.output).toBe(1);
  expect(server.output).toContain('The embedded database has stopped');

  rmSync(ballast);
  server = await new ServerProcess(env).ready();
  expect(await outcome()).toBe('ok');
  await expectWhole(env, answered);
});
