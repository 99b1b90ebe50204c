import { randomBytes } from 'node:crypto';
import { beforeAll, expect, it } from '@jest/globals';
import { freePort, Receiver, Upstream, useServer } from '@stagedoor/testing';
import { dump } from '@stagedoor/testing/tables';

// Nothing is allowed, so only an admin's sources can be on loopback.
const server = useServer({ STAGEDOOR_ALLOW_HOSTS: '' }, 'api');
let admin, channel;

beforeAll(async () => {
  admin = await server.admin();
  channel = await admin.createChannel();
});

async function added(url, input, person = admin, where = channel) {
  const { id } = await person.call('source_add', {
    channel: where,
    namespace: `s${randomBytes(4).toString('hex')}`,
    url,
    ...input,
  });
  return person.call('source_get', { channel: where, source: id });
}

const answering = async (answer) => (await Receiver.start((_, response) => answer(response))).url('/mcp');

it.each([
  ['old', '2025-11-25'],
  ['new', '2026-07-28'],
])('a new source of the %s era is off, and shows its status and its tools', async (era, version) => {
  expect(await added((await Upstream.start(era)).url)).toMatchObject({
    enabled: false,
    status: 'ok',
    detail: `Streamable HTTP, protocol ${version}`,
    tools: [{ name: 'echo', state: 'new', class: 'write' }],
  });
});

it.each([
  ['unreachable', async () => `http://127.0.0.1:${await freePort()}/mcp`],
  ['needs_sign_in', () => answering((response) => response.writeHead(401).end())],
  ['refused', () => answering((response) => response.writeHead(403).end())],
  ['not_mcp', () => answering((response) => response.end('<h1>Welcome</h1>'))],
  ['timed_out', () => answering(() => undefined)],
])('a source that fails has the state %s, and cannot be switched on', async (status, url) => {
  const source = await added(await url());
  expect(source.status).toBe(status);
  await expect(admin.call('source_enable', { channel, source: source.id })).rejects.toThrow(source.detail);
});

it('a private address is reached for an admin alone', async () => {
  const [upstream, other] = [await Upstream.start(), await server.owner()];
  expect(await added(upstream.url, {}, other.owner, other.channel)).toMatchObject({
    status: 'refused',
    detail: expect.stringContaining('private address'),
  });
  expect(upstream.requests).toEqual([]);
});

it.each([
  ['a redirect', (elsewhere) => (response) => response.writeHead(307, { location: elsewhere }).end()],
  [
    'an SSE endpoint',
    (elsewhere) => (response) =>
      response.req.method === 'GET'
        ? response
            .writeHead(200, { 'content-type': 'text/event-stream' })
            .write(`event: endpoint\ndata: ${elsewhere}\n\n`)
        : response.writeHead(405).end(),
  ],
])('%s to another origin is not followed, even for an admin', async (_, answerWith) => {
  const elsewhere = await Receiver.start();
  expect((await added(await answering(answerWith(elsewhere.url())))).status).not.toBe('ok');
  expect(elsewhere.requests).toEqual([]);
});

it('headers are sent, stored encrypted and never shown again, and can be replaced', async () => {
  const upstream = await Upstream.start();
  upstream.intercept = ({ headers }, response) =>
    headers['x-key'] !== 'marker-right' && Boolean(response.writeHead(401).end());
  const { id: source, status } = await added(`${upstream.url}?key=marker-query`, {
    headers: { 'X-Key': 'marker-wrong' },
  });
  await admin.call('source_set_credentials', { channel, source, headers: { 'X-Key': ' marker-right ' } });

  const shown = await admin.call('source_get', { channel, source });
  expect([status, shown.status, shown.headerNames]).toEqual(['needs_sign_in', 'ok', ['X-Key']]);
  expect(JSON.stringify([shown, await dump((statement) => server.sql(statement))])).not.toContain('marker-');
});

it.each([
  ['must be 1 to 32 of a-z', { namespace: 'My Files' }],
  ['cannot be set as a header', { headers: { Host: 'other.example' } }],
  ['must be one line', { headers: { 'X-Key': 'a\r\nX-Other: b' } }],
  ['must not hold a password', { url: 'http://me:secret@127.0.0.1:1/mcp' }],
  ['Unrecognized key', { command: 'sh' }],
])('a source is refused with “%s”', async (cause, input) => {
  await expect(added('http://127.0.0.1:1/mcp', input)).rejects.toThrow(cause);
});

it('a namespace is unique in the instance, until its source is removed', async () => {
  const [{ url }, second] = [await Upstream.start(), await admin.createChannel('Second')];
  const { id: source } = await added(url, { namespace: 'once' });
  await expect(added(url, { namespace: 'once' }, admin, second)).rejects.toThrow('is taken');
  await admin.call('source_remove', { channel, source });
  await expect(added(url, { namespace: 'once' }, admin, second)).resolves.toMatchObject({ status: 'ok' });
});

it('an import adds what it can, and names the rest with the reason', async () => {
  const { url } = await Upstream.start();
  const servers = {
    'My Notes': { type: 'http', url },
    'my-notes': { url },
    local: { command: 'npx', args: ['some-server'] },
    secret: { url, headers: { Authorization: 'Bearer ${input:token}' } },
    socket: { url: 'ws://127.0.0.1:1' },
  };
  expect(await admin.call('source_import', { channel, text: JSON.stringify({ servers }) })).toMatchObject({
    added: [{ name: 'My Notes', namespace: 'my_notes' }],
    skipped: [
      { name: 'my-notes', reason: expect.stringContaining('An earlier entry') },
      { name: 'local', reason: expect.stringContaining('runs a program') },
      { name: 'secret', reason: expect.stringContaining('${input:token}') },
      { name: 'socket', reason: expect.stringContaining('http or https') },
    ],
  });
});

it.each([
  ['100 pages', 101, 1],
  ['1000 tools', 1001, 500],
])('a list over the limit of %s is refused in those words', async (limit, length, pageSize) => {
  const tools = Array.from({ length }, (_, index) => ({
    name: `t${index}`,
    inputSchema: { type: 'object' },
  }));
  const { url } = Object.assign(await Upstream.start(), { tools, pageSize });
  expect(await added(url)).toMatchObject({
    status: 'over_limit',
    detail: expect.stringContaining(`limit of ${limit}`),
  });
});
