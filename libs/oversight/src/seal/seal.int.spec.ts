import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Journal } from '@stagedoor/journal';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, useServer } from '@stagedoor/testing';
import { DataSource } from 'typeorm';
import { Retention } from '../activity/retention';
import { sealingKeyOf } from './outside-copy';
import { textOfKey } from './seal';
import { verifyExport } from './sealed-export';
import { Sealer } from './sealer';
import { verifyDatabase } from './verify-database';

// No worker, so that nothing seals while a row is tampered with.
const server = useServer({ STAGEDOOR_ACTIVITY_DAYS: '2' }, 'api');
let admin;

const sealAll = () =>
  eventually(async () => {
    const sealer = server.get(Sealer);
    await sealer.catchUp();
    // Only a worker makes the first copy.
    if (!(await sealer.copy.read()))
      await sealer.copy.write((await server.sql('SELECT * FROM seals WHERE number = 1'))[0]);
    await sealer.catchUp();
    expect((await admin.call('admin_verify')).finding).not.toContain('not sealed');
  });

async function busy() {
  const { owner, channel } = await server.owner();
  const app = await connect(owner, { channels: [channel] });
  for (let call = 0; call < 3; call++) await app.call('channel_list');
  await sealAll();
  return owner;
}

beforeAll(async () => {
  admin = await server.admin();
  await busy();
  advanceClock(DAY);
  await busy();
});

/** Verifies the database as it is after some statements, and takes those back. */
async function after(...statements) {
  const { key, copy } = server.get(Sealer);
  const runner = server.get(DataSource).createQueryRunner();
  await runner.startTransaction();
  try {
    for (const statement of statements) await runner.query(statement);
    return await verifyDatabase(runner.manager, key, copy);
  } finally {
    await runner.rollbackTransaction();
    await runner.release();
  }
}

const nth = (table, offset = 0) => `(SELECT seq FROM ${table} ORDER BY tx, seq OFFSET ${offset} LIMIT 1)`;
const copyOf = (at, seq) =>
  `INSERT INTO activity (tx, seq, type, schema_version, at, actor, call, data) SELECT tx, ${seq}, type, 1, ${at}, actor, call, data FROM activity WHERE seq = ${nth('activity', 1)}`;

it.each([
  [
    'a row is edited',
    /^Seal \d+ \(activity of .*changed or reordered/,
    `UPDATE activity SET data = '{}' WHERE seq = ${nth('activity')}`,
  ],
  [
    'a time moves by a microsecond',
    /^Seal 2 \(events/,
    `UPDATE events SET at = at + interval '1 microsecond' WHERE seq = ${nth('events')}`,
  ],
  [
    'erasable text is edited',
    /text of one of its rows/,
    `UPDATE contents SET fields = '{"name": "Other"}' WHERE id = (SELECT min(id) FROM contents)`,
  ],
  [
    'a row is deleted',
    /^Seal 2 .*covers \d+ rows, and \d+ are there/,
    `DELETE FROM events WHERE seq = ${nth('events', 1)}`,
  ],
  ['a row is inserted', /^Seal \d+ .*are there/, copyOf('at', 'seq - 1')],
  ['a row is inserted into another day', /are there|were inserted/, copyOf(`at + interval '1 day'`, 'seq')],
  [
    'rows are reordered',
    /^Seal 2 .*reordered/,
    `UPDATE events SET (tx, seq) = (other.tx, other.seq) FROM events AS other WHERE (events.seq, other.seq) IN ((${nth('events')}, ${nth('events', 1)}), (${nth('events', 1)}, ${nth('events')}))`,
  ],
  [
    'a seal is edited',
    /^Seal 2 .*not signed with this key/,
    'UPDATE seals SET count = count - 1 WHERE number = 2',
  ],
  [
    'a seal’s day is no day',
    /^Seal \d+ \(activity of junk.*not signed/,
    `UPDATE seals SET day = 'junk' WHERE subject = 'activity'`,
  ],
  [
    'a row is inserted where sealing never comes',
    /no seal would ever reach/,
    copyOf('at', 'seq').replace('SELECT tx,', 'SELECT 9000000000000,'),
  ],
  ['a seal is deleted', /^Seal 2 is missing/, 'DELETE FROM seals WHERE number = 2'],
  [
    'a day vanishes',
    /activity of .*and 0 are there/,
    `DELETE FROM activity WHERE at < (SELECT min(at) + interval '1 hour' FROM activity)`,
  ],
  [
    'the tail is cut off',
    /is missing: the end of the record was cut off/,
    'DELETE FROM seals WHERE number > 3',
    ...['events', 'activity'].map(
      (table) =>
        `DELETE FROM ${table} WHERE (tx, seq) > (SELECT tx, seq FROM seals WHERE subject = '${table}')`,
    ),
  ],
])('verifying fails, and names the first bad seal, when %s', async (_, finding, ...statements) => {
  expect(await after(...statements)).toEqual({ intact: false, finding: expect.stringMatching(finding) });
});

describe('a sealed export', () => {
  let lines;
  beforeAll(async () => {
    await server
      .get(Journal)
      .transact((work) =>
        work.record({ type: 'CallFailed', data: { tool: 'two\u2028lines', arguments: '' } }),
      );
    await sealAll();
    lines = (await (await admin.post('export/audit', '{"format":"sealed"}')).text()).trimEnd().split('\n');
  });
  const check = (changed, key = textOfKey(server.get(Sealer).key), end = '\n') => {
    const file = join(server.env.STAGEDOOR_DATA_DIR, 'export.jsonl');
    writeFileSync(file, changed.join(end) + end);
    return verifyExport(file, key);
  };

  it('verifies offline, also as Windows saves it or with a line separator in a row, and holds no names', async () => {
    expect(lines.join()).toContain('\u2028');
    expect([
      await check(lines),
      await check([`\uFEFF${lines[0]}`, ...lines.slice(1), ''], undefined, '\r\n'),
    ]).toMatchObject([{ intact: true }, { intact: true }]);
    expect(lines.join()).not.toMatch(/Test Person|example\.com/);
  });

  it.each([
    ['edited', /^Seal 2 /, () => lines.with(2, lines[2].replace('"schema_version":1', '"schema_version":2'))],
    ['short of a row', /^Seal 2 /, () => lines.toSpliced(2, 1)],
    ['given a row more', /^Seal 2 /, () => lines.toSpliced(2, 0, lines[2])],
    ['reordered', /^Seal 2 /, () => lines.with(2, lines[3]).with(3, lines[2])],
    ['cut off', /was cut off/, () => lines.slice(0, -1)],
    ['cut off before its signed end', /was cut off/, () => [...lines.slice(0, 2), lines.at(-1)]],
    [
      'rid of a day',
      /No seal says/,
      () => [
        JSON.stringify({ ...JSON.parse(lines[0]), droppedBefore: '9999' }),
        ...lines.slice(1).filter((line) => !line.startsWith('{"row":{"tx"')),
      ],
    ],
    ['something else', /not a sealed export/, () => ['at,sentence']],
  ])('fails when it is %s', async (_, finding, change) => {
    expect(await check(change())).toEqual({ intact: false, finding: expect.stringMatching(finding) });
  });

  it('that is not there is named', async () => {
    await expect(verifyExport('/no/such/export.jsonl', undefined)).rejects.toMatchObject({ code: 'ENOENT' });
  });

  it('fails against another key', async () => {
    expect(await check(lines, textOfKey(sealingKeyOf('another')))).toMatchObject({ intact: false });
  });
});

it('the seals hold after a person is erased and after retention has dropped a day', async () => {
  const person = await server.person();
  await sealAll();
  await person.confirm();
  await person.call('account_delete');
  advanceClock(2 * DAY);
  const before = await server.sql('SELECT seq FROM activity');
  await server.get(Retention).forgetOldActivity();
  expect((await server.sql('SELECT seq FROM activity')).length).toBeLessThan(before.length);
  await sealAll();
  expect(await admin.call('admin_seals')).toMatchObject({ verification: { intact: true } });
});

it('verifying fails when a row is inserted into a day that was dropped', async () => {
  expect(
    await after(
      `CREATE TABLE activity_x PARTITION OF activity FOR VALUES FROM ('2020-01-01') TO ('2020-01-03')`,
      copyOf(`'2020-01-02'`, 'seq').replace('SELECT tx,', 'SELECT 1,'),
    ),
  ).toEqual({ intact: false, finding: expect.stringContaining('were inserted') });
});

it('verifying names a copy of the newest seal that is damaged', async () => {
  const { file } = server.get(Sealer).copy;
  const kept = readFileSync(file, 'utf8');
  writeFileSync(file, kept.slice(0, 40));
  const verification = await after();
  writeFileSync(file, kept);
  expect(verification).toEqual({ intact: false, finding: expect.stringContaining(`${file}, the copy`) });
});

it('a cut-off tail still shows after sealing has gone on', async () => {
  const { copy } = server.get(Sealer);
  const kept = readFileSync(copy.file, 'utf8');
  await server.sql('DELETE FROM seals WHERE number > (SELECT max(number) - 1 FROM seals)');
  await busy();
  expect([readFileSync(copy.file, 'utf8'), await admin.call('admin_verify')]).toEqual([
    kept,
    { intact: false, finding: expect.stringContaining('has gone on since') },
  ]);
});
