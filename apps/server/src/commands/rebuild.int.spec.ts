import { expect, it } from '@jest/globals';
import { people } from '@stagedoor/accounts';
import { Journal } from '@stagedoor/journal';
import {
  connect,
  eventually,
  graphOf,
  runCommand,
  Upstream,
  useServer,
  withSource,
} from '@stagedoor/testing';
import { dump, withDatabase } from '@stagedoor/testing/tables';
import { DataSource } from 'typeorm';
import { projections } from '../areas';

const server = useServer();
const rebuild = () => runCommand(server.env, 'rebuild');

it('puts every projection back as it was, and touches nothing else', async () => {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  await assistant.call('automation_create', { channel, name: 'Bell', ...graphOf(['manual']) });
  await owner.call('connection_disconnect', { connection: assistant.connection });
  await eventually(async () => {
    expect(await server.eventsOf(`connection:${assistant.connection}`)).toContain('CascadeCompleted');
  });
  await owner.call('extension_install', { channel, package: 'counter' });
  const decorator = await connect(owner, { channels: [channel], groups: ['read', 'overlays'] });
  await decorator.call('overlay_create', { channel, title: 'Main' });
  await withSource(server, (await Upstream.start()).url);
  const link = {
    type: 'AccountLinked',
    data: { id: 'id', provider: 'p', issuer: 'i', subject: 's', label: 'l' },
  };
  await server.get(Journal).transact((work) => work.change(people, owner.id, () => [link]));
  const views = projections
    .flatMap(({ tables }) => tables)
    .map((table) => server.get(DataSource).getMetadata(table).tableName);
  await server.stop();

  const live = await withDatabase(server.env, async (query) => {
    const tables = await dump(query);
    await query(`TRUNCATE ${views.join()}`);
    await query(`INSERT INTO members VALUES ('intruder', '${channel}', true)`);
    return tables;
  });
  expect(views.filter((view) => live[`public.${view}`].length === 0)).toEqual([]);

  expect(await rebuild()).toEqual([0, expect.stringContaining('Rebuilt')]);
  expect(await withDatabase(server.env, dump)).toEqual(live);
});

it('halts at an event that it cannot read, and changes nothing', async () => {
  const before = await withDatabase(server.env, async (query) => {
    await query(`UPDATE events SET schema_version = 99 WHERE type = 'AutomationShutDown'`);
    return dump(query);
  });
  expect(await rebuild()).toEqual([1, expect.stringContaining('newer release')]);
  expect(await withDatabase(server.env, dump)).toEqual(before);
});
