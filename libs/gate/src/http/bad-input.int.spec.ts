import { afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { connect, graphOf, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const countEvents = () => server.sql('SELECT count(*) FROM events');
let owner, channel, assistant, foreign, before;

beforeAll(async () => {
  const other = await server.owner();
  const { id } = await other.owner.call('automation_create', { ...valid(), channel: other.channel });
  const { connection } = await connect(other.owner, { channels: [other.channel] });
  foreign = { channel: other.channel, automation: id, connection };

  ({ owner, channel } = await server.owner());
  assistant = await connect(owner, { channels: [channel] });
  before = await countEvents();
});

afterEach(async () => {
  if (JSON.stringify(await countEvents()) !== JSON.stringify(before))
    throw new Error('Something was written.');
});

function valid() {
  return { channel, name: 'Bell', ...graphOf(['manual']) };
}

describe.each([
  ['broken JSON', '{"name": ', 400, 'not valid JSON'],
  ['a body over 10 MB', JSON.stringify({ name: 'x'.repeat(10 * 2 ** 20) }), 413, 'limit of 10 MB'],
  ['nesting without end', '['.repeat(5000) + ']'.repeat(5000), 413, 'nested deeper'],
  ['a million values', JSON.stringify(Array(1e6).fill(0)), 413, 'limit of 100000 values'],
])('%s', (_, body, status, cause) => {
  it('is refused by /api with a problem that names the cause', async () => {
    const response = await owner.post('channel_create', body);
    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });

  it('is refused by /mcp with a JSON-RPC error that names the cause', async () => {
    const response = await assistant.post(body);
    expect(response.status).toBe(status);
    expect((await response.json()).error.message).toContain(cause);
  });

  it('is refused by /register with an OAuth error that names the cause', async () => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${server.url}/register`, { method: 'POST', headers, body });
    expect(response.status).toBe(status);
    expect((await response.json()).error_description).toContain(
      body.length > 56 * 1024 ? 'limit of 56 KB' : cause,
    );
  });
});

describe.each([
  ['a person', () => owner],
  ['an app', () => assistant],
])('%s', (_, caller) => {
  it.each([
    ['a wrong type', { name: 7 }, 'name: Invalid input: expected string, received number'],
    ['a missing field', { name: undefined }, 'name: is required'],
    ['a field too many', { colour: 'red' }, 'Unrecognized key: "colour"'],
    ['a NUL character', { name: 'Be\0ll' }, 'name: must not contain a NUL character'],
    ['a NUL character in a channel', { channel: 'a\0' }, 'channel: must not contain a NUL character'],
    ['half a surrogate pair', { name: '\ud83d' }, 'name: must be valid Unicode'],
    ['an unknown node', graphOf(['teleport']), 'one of timer, manual, event'],
    [
      'a NUL character deep inside',
      graphOf(['manual'], ['webhook', { url: 'https://example.com', body: { 'a\0': 1 } }]),
      'nodes.1.settings.body: must not contain a NUL character',
    ],
  ])('is told of %s', async (_, flaw, cause) => {
    await expect(caller().call('automation_create', { ...valid(), ...flaw })).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining(cause),
    });
  });

  it('finds nothing under another person’s ids', async () => {
    const { automation } = foreign;
    await expect(caller().call('automation_delete', { channel, automation })).rejects.toMatchObject({
      code: 'not_found',
    });
    await expect(
      caller().call('automation_get', { channel: foreign.channel, automation }),
    ).rejects.toMatchObject({
      code: 'channel_not_found',
    });
  });
});

it.each(['connection_get', 'connection_leftovers', 'connection_disconnect', 'activity_list'])(
  '%s does not find another person’s connection',
  async (operation) => {
    const call = owner.call(operation, { connection: foreign.connection });
    await expect(call).rejects.toMatchObject({ status: 404, code: 'not_found' });
  },
);

it('a visitor’s body has at most 56 KB', async () => {
  await expect(owner.elsewhere().signIn('x'.repeat(60_000))).rejects.toThrow('limit of 56 KB');
});

it('a byte-order mark before the JSON changes nothing', async () => {
  expect((await owner.post('channel_list', '\ufeff{}')).status).toBe(200);
});

it('a tool’s name with a NUL character is an unknown tool', async () => {
  await expect(assistant.call('channel\0list')).rejects.toThrow('Unknown tool');
});

it.each([
  ['/api/make_coffee', 404],
  ['/api/%ff', 400],
  ['/api/channel_list', 405],
  ['/authorize/%00', 400],
  ['/authorize?client_id=%00', 400],
  ['/nowhere', 404],
])('GET %s is answered with %i and no stack trace', async (path, status) => {
  const response = await owner.fetch(path);
  expect(response.status).toBe(status);
  expect(await response.text()).not.toMatch(/\bat .*:\d+/);
});
