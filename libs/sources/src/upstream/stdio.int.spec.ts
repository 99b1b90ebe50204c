import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { SECOND } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, freshFolder, useServer } from '@stagedoor/testing';
import { Inspector } from '../source/inspector';

// It answers every call with who it is, and has a child of its own, as a program that is run through npx does.
const PROGRAM = `
  const child = require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)']);
  const results = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'who', version: '1' } },
    'tools/list': { tools: [{ name: 'who', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [], structuredContent: { pid: process.pid, child: child.pid, env: process.env } },
  };
  console.log('Not JSON, as many programs print.');
  require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined || params?.arguments?.hang) return;
    console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(results[method] ? { result: results[method] } : { error: { code: -32601, message: '' } }) }));
  });`;

const scratch = freshFolder();
const file = join(scratch.env.STAGEDOOR_DATA_DIR, 'servers.json');
const mcpServers = {
  who: { command: process.execPath, args: ['-e', PROGRAM], env: { GIVEN: 1 } },
  missing: { command: './no-such-program' },
};
writeFileSync(file, JSON.stringify({ mcpServers }));
const server = useServer({
  STAGEDOOR_STDIO_SERVERS: file,
  STAGEDOOR_STDIO_PROCESSES: '2',
  STAGEDOOR_SOURCE_SECONDS: '3',
});
afterAll(() => scratch.remove());
let admin, channel, source;

beforeAll(async () => {
  admin = await server.admin();
  channel = await admin.createChannel();
  ({ id: source } = await admin.call('source_add_program', { channel, namespace: 'local', program: 'who' }));
  await admin.call('source_enable', { channel, source });
});

const app = () => connect(admin, { channels: [channel], groups: ['sources_write'], sources: [source] });

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may be there to collect an orphan that has ended.
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

it('parallel calls start one program, with only the file’s environment, and it is reaped with its children when idle', async () => {
  const assistant = await app();
  const [first, ...others] = await Promise.all([1, 2, 3].map(() => assistant.call('local_who')));
  expect([first.env, others]).toEqual([{ GIVEN: '1' }, [first, first]]);
  advanceClock(301 * SECOND);
  await eventually(() => expect([first.pid, first.child].filter(isRunning)).toEqual([]));
});

it('a program that has died is started again by the next call', async () => {
  const assistant = await app();
  const { pid, child } = await assistant.call('local_who');
  process.kill(pid);
  await eventually(() => expect(isRunning(child)).toBe(false));
  expect((await assistant.call('local_who')).pid).not.toBe(pid);
});

it('at the cap an idle program makes room, and with none idle the call is refused in words', async () => {
  const apps = [await app(), await app(), await app()];
  const pids = [];
  for (const assistant of apps) pids.push((await assistant.call('local_who')).pid);
  expect(pids.map(isRunning)).toEqual([false, true, true]);

  const hanging = Promise.allSettled(
    apps.slice(1).map((assistant) => assistant.call('local_who', { hang: true })),
  );
  await eventually(async () =>
    expect((await admin.list('activity_list')).filter(({ outcome }) => outcome === 'pending')).toHaveLength(
      2,
    ),
  );
  await expect(apps[0].call('local_who')).rejects.toThrow('limit of 2 programs');
  await hanging;
});

it('a hint that a program has changed is followed, though it comes just after a routine look', async () => {
  const look = jest.spyOn(server.get(Inspector), 'look');
  server.get(Inspector).soon(source);
  server.get(Inspector).soon(source, undefined, true);

  await eventually(() => expect(look).toHaveBeenCalled());
  await look.mock.results[0].value;
  look.mockRestore();
});

it('only an admin adds a program, and only one that the file names', async () => {
  const deputy = await server.member(admin, channel, 'administrator');
  const add = (person, program) =>
    person.call('source_add_program', { channel, namespace: 'other', program });
  await expect(add(deputy, 'who')).rejects.toMatchObject({ code: 'role_lacks_right' });
  await expect(add(admin, '/bin/sh')).rejects.toMatchObject({ code: 'not_found' });
  const { id } = await add(admin, 'missing');
  expect(await admin.call('source_get', { channel, source: id })).toMatchObject({
    status: 'unreachable',
    detail: expect.stringContaining('ENOENT'),
  });
});
