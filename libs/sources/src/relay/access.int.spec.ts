import { expect, it, jest } from '@jest/globals';
import {
  Assistant,
  connect,
  eventually,
  OAuthApp,
  SOURCE_GROUPS,
  Upstream,
  useServer,
  withSource,
} from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '3' });

async function scene(era) {
  const upstream = await Upstream.start(era);
  upstream.methods['resources/list'] = () => ({ resources: [{ uri: 'note://one', name: 'One' }] });
  upstream.methods['resources/read'] = ({ uri }) => ({ contents: [{ uri, text: 'Hello' }] });
  const found = await withSource(server, upstream.url);
  return {
    ...found,
    upstream,
    connection: found.assistant.connection,
    echo: (assistant = found.assistant) => assistant.call(`${found.namespace}_echo`),
  };
}

it.each([
  ['switching the source off', 'feature_off', ({ owner, which }) => owner.call('source_disable', which)],
  [
    'switching feature:sources off',
    'feature_off',
    ({ owner, channel }) => owner.call('feature_set', { channel, feature: 'feature:sources', on: false }),
  ],
  [
    'unpicking the source',
    'right_not_granted',
    ({ owner, which, connection }) =>
      owner.call('connection_set_source', { ...which, connection, on: false }),
  ],
  [
    'removing the channel',
    'channel_not_found',
    ({ owner, channel, connection }) => owner.call('connection_remove_channel', { channel, connection }),
  ],
])('%s empties the next list and refuses the next call, at both addresses', async (_, code, cut) => {
  const found = await scene();
  const { assistant, namespace, upstream, echo } = found;
  const own = await assistant.open(`/mcp/${namespace}`);
  await echo();
  await cut(found);

  expect([
    (await own.listTools()).tools,
    (await own.listResources()).resources,
    (await assistant.tools()).length,
  ]).toEqual([[], [], 3]);
  await expect(echo()).rejects.toMatchObject({ code });
  expect((await own.callTool({ name: 'echo' })).content[0].text).toContain(code);
  await expect(own.readResource({ uri: 'note://one' })).rejects.toMatchObject({ data: { code } });
  expect([upstream.sent('tools/call').length, upstream.sent('resources/read').length]).toEqual([1, 0]);
});

it('the write switch and the limit on writes hold for writes, and not for reads', async () => {
  const { owner, channel, which, connection, echo } = await scene();
  for (let count = 0; count < 3; count++) await echo();
  await expect(echo()).rejects.toMatchObject({ code: 'rate_limited' });
  await owner.call('connection_set_write', { connection, channel, write: false });
  await expect(echo()).rejects.toMatchObject({ code: 'write_switch_off' });
  await owner.call('source_class_tools', { ...which, tools: [{ name: 'echo', class: 'read' }] });
  await expect(echo()).resolves.toBeDefined();
});

it('a role must hold the right too', async () => {
  const { owner, channel, which, echo } = await scene();
  const { id: role } = await owner.call('role_create', {
    channel,
    title: 'Reader',
    rights: ['apikeys:create', 'sources:read'],
  });
  const member = await server.member(owner, channel, role);
  const assistant = await connect(member, {
    channels: [channel],
    groups: SOURCE_GROUPS,
    sources: [which.source],
  });
  await expect(echo(assistant)).rejects.toMatchObject({ code: 'role_lacks_right' });
});

it('a source joins no connection by itself, and is picked on the connected app', async () => {
  const { owner, channel, which, echo } = await scene();
  const assistant = await connect(owner, { channels: [channel], groups: ['sources_write'] });
  await expect(echo(assistant)).rejects.toThrow('source that the app was not given');
  await owner.call('connection_set_source', { ...which, connection: assistant.connection, on: true });
  await expect(echo(assistant)).resolves.toBeDefined();
});

it('another channel’s source cannot be picked or called', async () => {
  const [{ which, echo }, { owner, channel, assistant, connection }] = [await scene(), await scene()];
  await owner.confirm();
  await expect(connect(owner, { channels: [channel], sources: [which.source] })).rejects.toMatchObject({
    code: 'not_found',
  });
  await expect(
    owner.call('connection_set_source', { ...which, channel, connection, on: true }),
  ).rejects.toMatchObject({ code: 'not_found' });
  await expect(echo(assistant)).rejects.toMatchObject({ code: 'channel_not_found' });
});

it('calls and reads are on record, and nothing of the app’s token goes upstream', async () => {
  const { owner, assistant, namespace, upstream, echo } = await scene();
  await echo();
  await (await assistant.open()).readResource({ uri: 'note://one' });
  await eventually(async () =>
    expect(await owner.list('activity_list')).toMatchObject([
      { tool: `${namespace} resources/read`, outcome: 'ok' },
      { tool: `${namespace}_echo`, outcome: 'ok' },
    ]),
  );
  expect(JSON.stringify(upstream.requests)).not.toContain(assistant.tokens.access_token);
});

it('a source’s address has resource metadata of its own, and takes the same tokens', async () => {
  const { owner, channel, which, namespace } = await scene();
  const resource = `${server.url}/mcp/${namespace}`;
  const header = (await fetch(resource, { method: 'POST' })).headers.get('www-authenticate');
  expect(await (await fetch(/resource_metadata="([^"]+)"/.exec(header)[1])).json()).toMatchObject({
    resource,
    authorization_servers: [server.url],
  });

  const app = await OAuthApp.register(server.url);
  const choice = {
    groups: ['sources_write'],
    channels: [{ id: channel, write: true, sources: [which.source] }],
  };
  const assistant = new Assistant(
    app,
    await app.exchange(await app.authorize(owner, choice, { resource }), { resource }),
  );
  expect((await (await assistant.open(`/mcp/${namespace}`)).listTools()).tools).toHaveLength(1);
});

it('an app that listens is told when its own list changes, and its stream ends at revocation', async () => {
  const [{ owner, which, assistant, connection }, bystander] = [await scene(), await scene()];
  const listen = async (app) => {
    const [client, told] = [await app.open(), jest.fn()];
    client.setNotificationHandler('notifications/tools/list_changed', told);
    return { told, subscription: await client.listen({ toolsListChanged: true }) };
  };
  const [mine, theirs] = [await listen(assistant), await listen(bystander.assistant)];
  await owner.call('source_disable', which);
  await eventually(() => expect(mine.told).toHaveBeenCalledTimes(1));

  await owner.call('connection_disconnect', { connection });
  await mine.subscription.closed;
  expect(theirs.told).not.toHaveBeenCalled();
  await theirs.subscription.close();
});
