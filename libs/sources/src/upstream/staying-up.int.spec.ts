import { expect, it } from '@jest/globals';
import { SECOND } from '@stagedoor/kernel';
import {
  advanceClock,
  connect,
  eventually,
  pause,
  SOURCE_GROUPS,
  Upstream,
  useServer,
  withSource,
} from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
const impatient = useServer({ STAGEDOOR_SOURCE_SECONDS: '1' });

async function scene(era, door = server) {
  const upstream = await Upstream.start(era);
  const found = await withSource(door, upstream.url);
  const echo = (text, assistant = found.assistant) => assistant.call(`${found.namespace}_echo`, { text });
  const another = () =>
    connect(found.owner, { channels: [found.channel], groups: SOURCE_GROUPS, sources: [found.which.source] });
  return { ...found, upstream, echo, another };
}

const outcomes = async (owner) => (await owner.list('activity_list')).map(({ outcome }) => outcome);

it.each(['old', 'new'])(
  'a dead source of the %s era keeps its tools listed, is flagged, and serves the first call after it returns',
  async (era) => {
    const { owner, which, assistant, upstream, echo } = await scene(era);
    await echo('before');
    await upstream.stop();
    await eventually(() =>
      expect(echo('during')).rejects.toMatchObject({
        code: 'effect_failed',
        message: expect.stringContaining('ECONNREFUSED'),
      }),
    );
    expect([(await assistant.tools()).length, (await assistant.list('channel_list')).length]).toEqual([4, 1]);
    await eventually(async () =>
      expect(await owner.call('source_get', which)).toMatchObject({ status: 'unreachable' }),
    );

    await upstream.resume();
    expect(await Promise.all(['a', 'b', 'c'].map((text) => echo(text)))).toHaveLength(3);
  },
);

it('no list waits on a source that hangs', async () => {
  const { assistant, upstream } = await scene();
  upstream.intercept = () => true;
  const client = await assistant.open();
  expect([
    (await client.listTools()).tools.length,
    (await client.listPrompts()).prompts,
    (await client.listResources()).resources,
  ]).toEqual([4, [], []]);
  await upstream.stop();
});

it.each([
  ['breaks off', 'broke off', (response) => response.destroy()],
  [
    'ends its stream with no answer',
    'broke off',
    (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(),
  ],
  ['is too slow', 'limit of 1 s', () => undefined, impatient],
  ['answers with too much', 'limit of 10 MB', (response) => response.end(Buffer.alloc(11 * 2 ** 20, 'x'))],
  [
    'sends what the SDK cannot print',
    'not valid MCP',
    (response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(
          `data: {"jsonrpc":"2.0","id":987654,"result":{"a":${'['.repeat(30_000)}${']'.repeat(30_000)}}}\n\n`,
        ),
  ],
])(
  'a write whose source %s is unknown, in words, and is never sent again',
  async (_, cause, answer, door = server) => {
    const { owner, upstream, echo } = await scene(undefined, door);
    upstream.intercept = (__, response, body) =>
      body?.params?.arguments?.text === 'once' && (answer(response), true);
    await expect(echo('once')).rejects.toMatchObject({
      code: 'outcome_unknown',
      message: expect.stringContaining(cause),
    });
    await echo('next');
    expect(upstream.sent('tools/call')).toHaveLength(2);
    await eventually(async () => expect(await outcomes(owner)).toEqual(['ok', 'unknown']));
  },
);

it.each([400, 404])(
  'an error that comes with HTTP %d is the answer, and the call is not sent again',
  async (status) => {
    const { upstream, echo } = await scene();
    const error = { code: -32602, message: 'No such session in the calendar.' };
    upstream.intercept = (_, response, body) =>
      body?.method === 'tools/call' &&
      Boolean(response.writeHead(status).end(JSON.stringify({ jsonrpc: '2.0', id: body.id, error })));
    await expect(echo('once')).rejects.toThrow('calendar');
    expect(upstream.sent('tools/call')).toHaveLength(1);
  },
);

it.each([
  ['old', 'new'],
  ['new', 'old'],
])('a source that comes back from the %s era in the %s serves the first call', async (before, after) => {
  const { upstream, echo } = await scene(before);
  await echo('before');
  upstream.era = after;
  expect(await echo('after')).toEqual({ text: 'echo "after"' });
});

it('a tool that was missing for a moment serves the first call after it is back, and is listed again', async () => {
  const { owner, which, assistant, namespace, upstream, echo } = await scene();
  const { tools } = upstream;
  upstream.tools = [];
  await owner.call('source_inspect', which);
  await expect(echo('during')).rejects.toThrow('does not offer this tool at present');
  upstream.tools = tools;
  await echo('after');
  await eventually(async () => expect((await assistant.tools()).at(-1).name).toBe(`${namespace}_echo`));
});

it('a request and an answer of nearly 10 MB pass', async () => {
  const { upstream, echo } = await scene();
  upstream.intercept = (_, response, body) =>
    body?.method === 'tools/call' &&
    Boolean(
      response.end(
        JSON.stringify({
          jsonrpc: '2.0',
          id: body.id,
          result: { content: [], structuredContent: body.params.arguments },
        }),
      ),
    );
  expect((await echo('x'.repeat(9_900_000))).text).toHaveLength(9_900_000);
});

it('each connection has a session of its own, which ends with it and no other', async () => {
  const { owner, assistant, upstream, echo, another } = await scene();
  upstream.calls.echo = (_, { sessionId }) => ({ content: [], structuredContent: { sessionId } });
  const other = await another();
  const [mine, again, theirs] = await Promise.all([echo(), echo(), echo('', other)]);
  expect([again.sessionId === mine.sessionId, theirs.sessionId === mine.sessionId]).toEqual([true, false]);

  await owner.call('connection_disconnect', { connection: assistant.connection });
  await eventually(() => expect(upstream.sessions.has(mine.sessionId)).toBe(false));
  expect(await echo('', other)).toEqual(theirs);
  advanceClock(301 * SECOND);
  await eventually(() => expect(upstream.sessions.has(theirs.sessionId)).toBe(false));
});

it('parallel calls with the same id each get their own answer', async () => {
  const { assistant, namespace, upstream } = await scene();
  upstream.calls.echo = async ({ text }) =>
    pause(80 - 10 * text).then(() => ({ content: [{ type: 'text', text: `answer ${text}` }] }));
  const answers = await Promise.all(
    [0, 1, 2, 3, 4, 5, 6, 7].map(async (text) => {
      const call = {
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: `${namespace}_echo`, arguments: { text } },
      };
      return /answer \d/.exec(await (await assistant.post(JSON.stringify(call))).text())[0];
    }),
  );
  expect(answers).toEqual(answers.map((_, index) => `answer ${index}`));
});
