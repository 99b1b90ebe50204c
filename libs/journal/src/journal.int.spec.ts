import { randomUUID } from 'node:crypto';
import { describe, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { DAY, later, now, Refusal } from '@stagedoor/kernel';
import { advanceClock, eventually, switchChat, useServer } from '@stagedoor/testing';
import { DataSource } from 'typeorm';
import { SETTLED } from './append/cursor';
import { Fences } from './append/fence';
import { ActivityPartitions } from './append/partitions';
import { Reactions } from './jobs/reactions';
import { Journal } from './journal';

const server = useServer({}, 'api');
const transact = (decide) => server.get(Journal).transact(decide);
const call = { type: 'CallFailed', data: { tool: 'some_tool', arguments: '' } };

describe('a decision', () => {
  it('is stored with the whole envelope, and its personal text apart', async () => {
    const { owner, channel } = await server.owner();
    const rows = await server.sql('SELECT * FROM events WHERE stream = $1 ORDER BY version', [
      `channel:${channel}`,
    ]);

    expect(rows[0]).toMatchObject({
      type: 'ChannelCreated',
      version: 1,
      schema_version: 1,
      at: expect.anything(),
      actor: { kind: 'person' },
      person: owner.id,
      connection: null,
      channel,
      call: rows[1].call,
      data: { name: null },
    });
    expect(await server.sql('SELECT fields FROM contents WHERE id = $1', [rows[0].content_id])).toEqual([
      { fields: { name: 'Night Owls' } },
    ]);
  });

  it('is made again when a stream that it read has moved', async () => {
    const { channel } = await server.owner();
    const seen = [];
    await transact(async (work) => {
      seen.push(await switchChat.isOn(work, channel));
      if (seen.length === 1) await transact((other) => switchChat.toggle(other, channel));
      work.record(call);
    });
    expect(seen).toEqual([true, false]);
  });

  it('is made again when its refusal came from a stale state', async () => {
    const { channel } = await server.owner();
    const answer = await transact(async (work) => {
      if (!(await switchChat.isOn(work, channel))) return 'allowed';
      await transact((other) => switchChat.toggle(other, channel));
      throw new Refusal('conflict', 'Chat is on.');
    });
    expect(answer).toBe('allowed');
  });

  it('is made again when its time ran out before the commit', async () => {
    let attempts = 0;
    await transact((work) => {
      if (attempts++ === 0) work.validUntil(work.now);
      work.record(call);
    });
    expect(attempts).toBe(2);
  });

  it('loses no change among parallel writers to one stream', async () => {
    const { channel } = await server.owner();
    await Promise.all(Array.from({ length: 10 }, () => transact((work) => switchChat.toggle(work, channel))));
    const rows = await server.sql(
      `SELECT data -> 'on' AS on FROM events WHERE stream = $1 AND type = 'FeatureSwitched' ORDER BY version`,
      [`channel:${channel}`],
    );
    expect(rows.map(({ on }) => on)).toEqual(Array.from({ length: 10 }, (_, index) => index % 2 === 1));
  });

  it('leaves nothing behind when one of its writes fails', async () => {
    const { channel } = await server.owner();
    const failing = transact(async (work) => {
      await switchChat.toggle(work, channel);
      work.write(() => Promise.reject(new Error('The disk is full.')));
    });
    await expect(failing).rejects.toThrow('The disk is full.');
    expect(await server.eventsOf(`channel:${channel}`)).toEqual(['ChannelCreated', 'RoleGiven']);
  });

  it('leaves nothing behind when a projection refuses it', async () => {
    const email = `${randomUUID()}@example.com`;
    await server.person(email);
    await expect(server.person(email)).rejects.toThrow('Another account');
    expect(await server.sql(`SELECT 1 FROM contents WHERE fields ->> 'email' = $1`, [email])).toHaveLength(1);
  });
});

it('a reaction is owed with its event, and is tried until it succeeds', async () => {
  const { channel } = await server.owner();
  const react = jest.fn().mockRejectedValueOnce(new Error('Not yet.'));
  const log = jest.spyOn(Logger.prototype, 'error').mockReturnValue();
  server.get(Reactions).on('spec', [{ type: 'FeatureSwitched' }], () => undefined);
  await transact((work) => switchChat.toggle(work, channel));

  await server.start('all');
  server.get(Reactions).on('spec', [], react);
  await eventually(async () => expect(await server.sql('SELECT 1 FROM reactions')).toEqual([]));
  expect(react.mock.calls).toMatchObject(Array(2).fill([channel, { type: 'FeatureSwitched' }]));
  log.mockRestore();
  await server.start('api');
});

it('a use is counted without reading all others, though that was planned while there were none', async () => {
  const draft = {
    fence: { versions: new Map() },
    changes: [],
    draws: [{ key: 'one', room: 5, at: 0, until: 1 }],
  };
  await server.get(DataSource).transaction(async (db) => {
    const scanned = () => db.query(`SELECT seq_tup_read FROM pg_stat_xact_all_tables WHERE relname = 'uses'`);
    await db.query('TRUNCATE uses; ANALYZE uses');
    await server.get(Fences).admit(db, [draft], []);
    await db.query(`INSERT INTO uses SELECT 'other', generate_series(1, 1000), 1`);

    const before = await scanned();
    expect(await server.get(Fences).admit(db, [draft], [])).toEqual([true]);
    expect(await scanned()).toEqual(before);
  });
});

it('every committed row comes to be settled', async () => {
  await server.owner();
  expect((await server.sql('SELECT FROM events')).length).toBeGreaterThan(0);
  await eventually(async () =>
    expect(await server.sql(`SELECT seq FROM events WHERE NOT ${SETTLED}`)).toEqual([]),
  );
});

it('activity is dropped by whole days', async () => {
  await transact((work) => work.record(call));
  advanceClock(2 * DAY);
  await transact((work) => work.record(call));
  await server.get(ActivityPartitions).dropBefore(later(now(), -DAY));
  expect(await server.sql('SELECT type FROM activity')).toEqual([{ type: 'CallFailed' }]);
});
