import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { connect, eventually, SOURCE_GROUPS, Upstream, useServer, withSource } from '@stagedoor/testing';

const server = useServer();
const CLIENTS = { old: {}, new: { versionNegotiation: { mode: 'auto' }, capabilities: { elicitation: {} } } };
const text = (words) => ({ content: [{ type: 'text', text: words }] });

function stock(upstream, label) {
  Object.assign(upstream.methods, {
    'prompts/list': () => ({ prompts: [{ name: 'Sum up' }] }),
    'prompts/get': ({ name }) => ({
      messages: [{ role: 'user', content: { type: 'text', text: `${label} ${name}` } }],
    }),
    'resources/list': () => ({ resources: [{ uri: 'note://shared', name: 'Shared' }] }),
    'resources/templates/list': () => ({
      resourceTemplates: [{ uriTemplate: `${label}://page/{id}`, name: 'Page' }],
    }),
    'resources/read': ({ uri }) => ({
      contents: [{ uri, text: `${label} ${uri}` }],
      cacheScope: 'public',
      ttlMs: 60_000,
    }),
    'completion/complete': ({ ref }) => ({ completion: { values: [ref.name] } }),
  });
  return upstream;
}

describe.each([
  ['old', 'old'],
  ['old', 'new'],
  ['new', 'old'],
  ['new', 'new'],
])('an app of the %s era, and a source of the %s', (appEra, sourceEra) => {
  let upstream, client, name, namespace;

  beforeAll(async () => {
    upstream = stock(await Upstream.start(sourceEra), 'first');
    const scene = await withSource(server, upstream.url);
    [client, namespace, name] = [
      await scene.assistant.open('/mcp', CLIENTS[appEra]),
      scene.namespace,
      `${scene.namespace}_echo`,
    ];
  });

  it('pass images, structured content and any text', async () => {
    const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' };
    upstream.calls.echo = (input) => ({ content: [image], structuredContent: input });
    const input = { text: 'a\0b 🦉' };
    expect(await client.callTool({ name, arguments: input })).toMatchObject({
      content: [image],
      structuredContent: input,
    });
  });

  it('pass prompts, completion, resources and templates', async () => {
    const [{ name: prompt }] = (await client.listPrompts()).prompts;
    expect(prompt).toBe(`${namespace}_sum_up`);
    expect((await client.getPrompt({ name: prompt })).messages[0].content.text).toBe('first Sum up');
    const { completion } = await client.complete({
      ref: { type: 'ref/prompt', name: prompt },
      argument: { name: 'a', value: '' },
    });
    expect(completion.values).toEqual(['Sum up']);
    const read = await client.readResource({ uri: 'first://page/7' });
    expect(read.contents[0].text).toBe('first first://page/7');
    expect(read.cacheScope).not.toBe('public');
  });

  it('pass progress, and a cancellation', async () => {
    const cancelled = jest.fn();
    upstream.calls.echo = async (_, { mcpReq }) => {
      await mcpReq.notify({
        method: 'notifications/progress',
        params: { progressToken: mcpReq._meta.progressToken, progress: 1, total: 2 },
      });
      await new Promise((resolve) => mcpReq.signal.addEventListener('abort', resolve));
      cancelled();
      return text('');
    };
    const controller = new AbortController();
    const onprogress = jest.fn(() => controller.abort('Enough.'));
    await expect(client.callTool({ name }, { onprogress, signal: controller.signal })).rejects.toThrow(
      'Enough.',
    );
    expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2 });
    await eventually(() => expect(cancelled).toHaveBeenCalled());
  });
});

it('input_required passes through, and its state is of no use to another connection', async () => {
  const upstream = await Upstream.start('new');
  const question = {
    method: 'elicitation/create',
    params: { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } },
  };
  upstream.calls.echo = (_, { mcpReq }) =>
    mcpReq.inputResponses
      ? text(`${mcpReq.inputResponses.sure.action} ${mcpReq.requestState()}`)
      : { resultType: 'input_required', inputRequests: { sure: question }, requestState: 'round one' };
  const { owner, channel, which, assistant, namespace } = await withSource(server, upstream.url);
  const name = `${namespace}_echo`;
  const client = await assistant.open('/mcp', CLIENTS.new);
  client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: {} }));
  expect(await client.callTool({ name })).toMatchObject(text('accept round one'));

  const { requestState } = await client.callTool({ name }, { allowInputRequired: true });
  const other = await (
    await connect(owner, { channels: [channel], groups: SOURCE_GROUPS, sources: [which.source] })
  ).open();
  await expect(other.callTool({ name, requestState })).rejects.toThrow(
    'not one that this connection was given',
  );
});

it('a parameter that is mirrored in a header is checked, and mirrored again', async () => {
  const upstream = await Upstream.start('new');
  upstream.tools = [
    {
      name: 'echo',
      inputSchema: { type: 'object', properties: { text: { type: 'string', 'x-mcp-header': 'Text' } } },
    },
  ];
  const { assistant, namespace } = await withSource(server, upstream.url);
  const client = await assistant.open();
  const params = { name: `${namespace}_echo`, arguments: { text: 'north' } };
  await expect(
    client.request({ method: 'tools/call', params }, { headers: { 'Mcp-Param-Text': 'south' } }),
  ).rejects.toMatchObject({ code: -32020 });
  await client.listTools();
  await client.callTool(params);
  expect(upstream.requests.find(({ body }) => body?.method === 'tools/call').headers['mcp-param-text']).toBe(
    'north',
  );
});

it('two sources with one URI both keep their resource', async () => {
  const [first, second] = [stock(await Upstream.start(), 'first'), stock(await Upstream.start(), 'second')];
  const { owner, channel, which } = await withSource(server, first.url);
  const { id: source } = await owner.call('source_add', { channel, namespace: 'latecomer', url: second.url });
  await owner.call('source_enable', { channel, source });
  const client = await (
    await connect(owner, { channels: [channel], groups: ['sources_read'], sources: [source, which.source] })
  ).open();

  const uris = [...(await client.listResources()).resources.map(({ uri }) => uri), 'second://page/1'];
  expect(
    await Promise.all(uris.map(async (uri) => (await client.readResource({ uri })).contents[0].text)),
  ).toEqual(['first note://shared', 'second note://shared', 'second second://page/1']);
  await expect(client.readResource({ uri: 'other://thing' })).rejects.toThrow('No source');
});
