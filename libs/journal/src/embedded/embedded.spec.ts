import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { eventually } from '@stagedoor/testing/eventually';
import { sql } from '@stagedoor/testing/store';
import pg from 'pg';
import { lockFolder } from '../database/folder-lock';
import { openEmbedded } from './embedded';

const parent = fs.mkdtempSync(join(tmpdir(), 'stagedoor-'));
const folder = join(parent, 'database');
let embedded;
const run = (statement, values) => sql(embedded.connection, statement, values);

async function reopen(timing) {
  await embedded.close();
  embedded = await openEmbedded(folder, timing);
}

async function inTransaction(statement) {
  const client = new pg.Client(embedded.connection);
  await client.connect();
  await client.query('BEGIN');
  await client.query(statement);
  return client;
}

beforeAll(async () => {
  // What a process that was killed during its first start leaves behind.
  fs.mkdirSync(`${folder}.unfinished`);
  fs.writeFileSync(join(`${folder}.unfinished`, 'PG_VERSION'), '19');
  embedded = await openEmbedded(folder, { patience: 300 });
  await run('CREATE TABLE notes (text text)');
});

afterAll(async () => {
  await embedded.close();
  fs.rmSync(parent, { recursive: true });
});

describe('the embedded database', () => {
  it('starts afresh after a first start that was cut off', () => {
    expect(fs.readdirSync(parent)).toEqual(['database']);
  });

  it('calls fsync for every commit', async () => {
    const fsync = jest.spyOn(fs, 'fsyncSync');
    for (let commit = 1; commit <= 5; commit++) {
      await run(`INSERT INTO notes VALUES ('durable')`);
      expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(commit);
    }
    fsync.mockRestore();
  });

  it('lets one holder at a time claim its folder', () => {
    const release = lockFolder(parent);
    expect(lockFolder(parent)).toBeUndefined();
    release();
    expect(lockFolder(parent)).toEqual(expect.any(Function));
  });

  it('shows one connection nothing of another’s open transaction, and rolls it back on a hang-up', async () => {
    const client = await inTransaction(`INSERT INTO notes VALUES ('half written')`);
    const seen = run(`SELECT * FROM notes WHERE text = 'half written'`);
    await client.end();
    expect(await seen).toEqual([]);
  });

  it('fails a query that an idle transaction would block for ever', async () => {
    const client = await inTransaction('SELECT 1');
    await expect(run('SELECT 1')).rejects.toThrow('held by an idle transaction');
    await client.end();
  });

  it('passes a notification on to another connection', async () => {
    const listener = new pg.Client(embedded.connection);
    await listener.connect();
    await listener.query('LISTEN bell');
    const heard = new Promise((resolve) => listener.once('notification', resolve));
    await run(`NOTIFY bell, 'ring'`);
    expect(await heard).toMatchObject({ channel: 'bell', payload: 'ring' });
    await listener.end();
  });

  it('keeps its rows when it is opened again', async () => {
    await run(`INSERT INTO notes VALUES ('kept')`);
    await reopen();
    expect(await run(`SELECT * FROM notes WHERE text = 'kept'`)).toHaveLength(1);
  });

  it('vacuums and checkpoints by itself', async () => {
    await reopen({ tidyEvery: 200 });
    await run(`CREATE TABLE litter AS SELECT repeat('x', 500) FROM generate_series(1, 2000)`);
    await run('DELETE FROM litter');
    const [{ written }] = await run('SELECT pg_current_wal_lsn() AS written');

    await eventually(async () => {
      const state = await run(
        `SELECT pg_relation_size('litter')::int AS size, redo_lsn >= $1 AS checkpointed FROM pg_control_checkpoint()`,
        [written],
      );
      expect(state).toEqual([{ size: 0, checkpointed: true }]);
    });
  });
});
