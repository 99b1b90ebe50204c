import { request } from 'node:http';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { connect, graphOf, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const ping = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
let owner, channel, assistant;

beforeAll(async () => {
  ({ owner, channel } = await server.owner());
  assistant = await connect(owner, { channels: [channel] });
});

async function open(client, Transport) {
  const headers = { authorization: `Bearer ${assistant.tokens.access_token}` };
  const transport = new Transport(new URL('/mcp', server.url), { requestInit: { headers } });
  await client.connect(transport);
  return transport;
}

async function messagesOf(response) {
  return [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
}

describe('/mcp', () => {
  const info = { name: 'test', version: '1' };

  it.each([
    ['2026-07-28', new Client(info, { versionNegotiation: { mode: 'auto' } }), StreamableHTTPClientTransport],
    ['2025-11-25', new OldClient(info), OldTransport],
  ])('serves a client of %s without a session', async (version, client, Transport) => {
    const transport = await open(client, Transport);
    await client.listTools();
    const { structuredContent, content } = await client.callTool({ name: 'channel_list' });
    const refused = await client.callTool({ name: 'automation_list', arguments: { channel: 'Larks' } });

    expect(transport.protocolVersion).toBe(version);
    expect(transport.sessionId).toBeUndefined();
    expect(structuredContent.items).toMatchObject([{ id: channel, name: 'Night Owls' }]);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    expect(refused.isError).toBe(true);
    expect(JSON.parse(refused.content[0].text).code).toBe('channel_not_found');
    await client.close();
  });

  it.each(['2025-03-26', '2025-06-18'])('agrees to %s', async (protocolVersion) => {
    const params = { protocolVersion, capabilities: {}, clientInfo: info };
    const response = await assistant.post(
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }),
    );
    expect(await messagesOf(response)).toMatchObject([{ result: { protocolVersion } }]);
  });

  it('checks each call of a batch by itself', async () => {
    const batch = [channel, 'Larks'].map((channel, id) => ({
      jsonrpc: '2.0',
      id,
      method: 'tools/call',
      params: { name: 'automation_list', arguments: { channel } },
    }));
    const answers = await messagesOf(await assistant.post(JSON.stringify(batch)));
    expect(answers.sort((a, b) => a.id - b.id).map(({ result }) => result.isError)).toEqual([
      undefined,
      true,
    ]);
  });

  it('takes a token only from the Authorization header', async () => {
    const url = `${server.url}/mcp?access_token=${assistant.tokens.access_token}`;
    expect((await fetch(url, { method: 'POST', body: ping })).status).toBe(401);
    expect((await owner.fetch('/mcp', { method: 'POST', body: ping })).status).toBe(401);
  });

  it('does not take a refresh token for an access token', async () => {
    const response = await assistant.post(ping, {
      authorization: `Bearer ${assistant.tokens.refresh_token}`,
    });
    expect(response.status).toBe(401);
    expect(response.headers.get('www-authenticate')).toContain('error="invalid_token"');
  });

  it.each([
    ['https://elsewhere.example', 403],
    ['null', 403],
    ['https://claude.ai', 200],
    ['http://localhost:6274', 200],
  ])('answers the Origin %s with %i', async (origin, status) => {
    expect((await assistant.post(ping, { origin })).status).toBe(status);
  });

  it.each([
    ['elsewhere.example', 403],
    ['127.0.0.1:9', 401],
    ['[::1]', 401],
  ])('answers the Host %s with %i', async (host, status) => {
    const response = await new Promise((resolve) =>
      request(`${server.url}/mcp`, { method: 'POST', headers: { host } }, resolve).end(),
    );
    expect(response.resume().statusCode).toBe(status);
  });
});

describe('the tool list', () => {
  const READING = [
    'automation_dry_run',
    'automation_get',
    'automation_list',
    'automation_node_types',
    'automation_runs',
    'bot_rule_list',
    'channel_connections',
    'channel_list',
    'channel_status',
    'extension_catalogue',
    'extension_list',
    'extension_read_list',
    'login_connections',
    'media_list',
    'overlay_list',
    'own_activity',
    'remote_list',
    'widget_list',
  ];
  const WRITING = [
    'automation_create',
    'automation_delete',
    'automation_run',
    'automation_set_enabled',
    'automation_update',
  ];
  const namesFor = async (app) => (await app.tools()).map(({ name }) => name).sort();

  it('gives each tool a title, annotations and plain schemas', async () => {
    const tools = await assistant.tools();
    expect(await namesFor(assistant)).toEqual([...READING, ...WRITING, 'remote_names'].sort());
    JSON.stringify(tools, (_, part) => {
      expect(part?.type === 'array' && !part.items).toBe(false);
      return part;
    });
    for (const tool of tools) {
      expect(tool).toMatchObject({
        title: expect.any(String),
        annotations: { readOnlyHint: !WRITING.includes(tool.name) },
        inputSchema: { type: 'object' },
        outputSchema: { type: 'object' },
      });
      expect(JSON.stringify(tool)).not.toContain('$ref');
    }
  });

  it.each([
    ['was granted only Read', { groups: ['read'] }, []],
    ['may write in no channel', { write: false }, ['remote_names']],
  ])('has no writing tool for an app that %s', async (_, consent, also) => {
    expect(await namesFor(await connect(owner, { channels: [channel], ...consent }))).toEqual(
      [...READING, ...also].sort(),
    );
  });

  it('has a tool that works in one channel, and channel_list says in which', async () => {
    const larks = await owner.createChannel('Larks');
    const app = await connect(owner, { channels: [channel, larks], groups: ['read', 'automations'] });
    await owner.call('connection_set_write', { connection: app.connection, channel, write: false });

    expect(await namesFor(app)).toContain('automation_create');
    expect(await app.list('channel_list')).toMatchObject([
      { id: larks, write: true, tools: expect.arrayContaining(WRITING) },
      {
        id: channel,
        write: false,
        tools: [
          'automation_node_types',
          'automation_dry_run',
          'automation_list',
          'automation_get',
          'automation_runs',
          'extension_catalogue',
          'extension_list',
          'extension_read_list',
          'channel_connections',
          'channel_status',
          'bot_rule_list',
          'remote_list',
          'overlay_list',
          'widget_list',
          'media_list',
        ],
      },
    ]);
    await expect(
      app.call('automation_create', { channel, name: 'Bell', ...graphOf(['manual']) }),
    ).rejects.toThrow(`switch it on under AI & MCP. See ${server.url}/dashboard/settings/ai`);
  });

  it('does not know an operation that is only for people', async () => {
    await expect(assistant.call('channel_create', { name: 'Mine' })).rejects.toThrow('Unknown tool');
  });
});
