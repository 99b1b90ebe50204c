import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { furnish, OAuthApp, Upstream, useServer } from '@stagedoor/testing';
import { badText, badValue, sample } from '@stagedoor/testing/bad-values';
import fc from 'fast-check';

const server = useServer({ STAGEDOOR_CALLS_PER_MINUTE: '1e6', STAGEDOOR_WRITES_PER_MINUTE: '1e6' }, 'api');
const upstream = await Upstream.start();
let owner, assistant, ids;

beforeAll(async () => {
  owner = await server.person();
  ({ assistant, ids } = await furnish(owner, upstream, 'Night Owls'));
});
afterAll(() => upstream.stop());

/** A good message with some of its parts left out or replaced. */
function spoilt(good, bad = badValue) {
  const fields = Object.entries(good).map(([name, value]) => {
    const kept = value?.constructor === Object ? spoilt(value, bad) : fc.constant(value);
    return [
      name,
      fc.oneof(
        { weight: 8, arbitrary: kept },
        { weight: 2, arbitrary: bad },
        { weight: 1, arbitrary: fc.constant(undefined) },
      ),
    ];
  });
  return fc.record(Object.fromEntries(fields));
}

/** A list stands for a parameter that is given twice. */
const badParameter = fc.oneof(
  badText.map((text) => text.slice(0, 1000)),
  fc.constant(['a b', 'c d']),
);
const formOf = (fields) =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one])),
  );
const printable = (text) =>
  text
    .replace(/[^ -~]/g, '?')
    .slice(0, 200)
    .trim();

async function faultsAmong(arbitrary, send) {
  const events = () => server.sql('SELECT count(*) FROM events');
  const faults = [];
  for (const value of sample(arbitrary, 80)) {
    const before = await events();
    const response = await send(value);
    const answer = await response.text();
    const wrote = response.status >= 400 && JSON.stringify(await events()) !== JSON.stringify(before);
    if (response.status >= 500 || wrote || /log has the cause|\bat \S+:\d+:\d+/.test(answer))
      faults.push({
        sent: JSON.stringify(value).slice(0, 500),
        status: response.status,
        answer: answer.slice(0, 300),
      });
  }
  return faults;
}

it('/register answers or refuses bad metadata', async () => {
  const good = {
    client_name: 'App',
    redirect_uris: ['http://127.0.0.1/callback'],
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code'],
    jwks: { keys: [] },
  };
  const bad = fc.oneof(
    badValue,
    badValue.map((value) => [value]),
  );
  const send = async (metadata) => {
    await server.sql('DELETE FROM uses');
    return fetch(`${server.url}/register`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(metadata),
    });
  };

  expect(await faultsAmong(spoilt(good, bad), send)).toEqual([]);
});

it('/authorize answers or refuses bad parameters', async () => {
  const good = {
    ...Object.fromEntries(new URL(assistant.app.authorizeUrl()).searchParams),
    prompt: 'consent',
  };

  expect(
    await faultsAmong(spoilt(good, badParameter), (query) => owner.fetch(`/authorize?${formOf(query)}`)),
  ).toEqual([]);
});

it.each(['/token', '/revoke'])('%s answers or refuses bad parameters and credentials', async (path) => {
  const { id, redirect } = await OAuthApp.register(server.url);
  const good = {
    client_id: id,
    redirect_uri: redirect,
    resource: `${server.url}/mcp`,
    code: 'c'.repeat(43),
    code_verifier: 'v'.repeat(43),
    refresh_token: 'r'.repeat(43),
    token: 't'.repeat(43),
  };
  const request = fc.record({
    form: fc
      .constantFrom('authorization_code', 'refresh_token')
      .chain((grant_type) => spoilt({ ...good, grant_type }, badParameter)),
    extra: fc.dictionary(
      fc.constantFrom('client_secret', 'client_assertion', 'client_assertion_type', 'token_type_hint'),
      badParameter,
      { maxKeys: 1 },
    ),
    basic: fc.oneof({ weight: 4, arbitrary: fc.constant('') }, { weight: 1, arbitrary: badText }),
  });
  const send = ({ form, extra, basic }) => {
    const headers = basic
      ? { authorization: `Basic ${Buffer.from(`${basic.slice(0, 200)}:%`).toString('base64')}` }
      : {};
    return fetch(server.url + path, { method: 'POST', headers, body: formOf({ ...form, ...extra }) });
  };

  expect(await faultsAmong(request, send)).toEqual([]);
});

it.each(['2025-11-25', '2026-07-28'])(
  '/mcp answers or refuses bad messages and headers of %s',
  async (version) => {
    const modern = version.startsWith('2026');
    const envelope = modern && {
      'io.modelcontextprotocol/protocolVersion': version,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const _meta = { progressToken: 1, ...envelope };
    const requests = [
      [
        'initialize',
        { protocolVersion: version, capabilities: {}, clientInfo: { name: 'App', version: '1' } },
      ],
      ['server/discover', {}],
      ['tools/list', { cursor: 'next' }],
      ['tools/call', { name: 'overlay_list', arguments: { channel: ids.channel } }],
      [
        'tools/call',
        {
          name: 'demo_echo',
          arguments: { text: 'hello' },
          ...(modern && { requestState: 'state', inputResponses: {} }),
        },
      ],
      ['prompts/get', { name: 'demo_prompt', arguments: { topic: 'owls' } }],
      ['resources/read', { uri: 'demo://resource' }],
      [
        'completion/complete',
        { ref: { type: 'ref/prompt', name: 'demo_prompt' }, argument: { name: 'topic', value: 'o' } },
      ],
      ['logging/setLevel', { level: 'info' }],
      ['notifications/cancelled', { requestId: 1 }],
    ].map(([method, params]) =>
      fc.record({
        message: spoilt({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
        headers: spoilt(
          {
            'mcp-protocol-version': version,
            ...(modern && { 'mcp-method': method, 'mcp-name': params.name ?? params.uri }),
          },
          badText.map(printable),
        ),
        inBatch: fc.constantFrom(false, false, false, true),
      }),
    );
    const send = ({ message, headers, inBatch }) =>
      assistant.post(
        JSON.stringify(inBatch ? [message, message] : message),
        JSON.parse(JSON.stringify(headers)),
      );

    expect(await faultsAmong(fc.oneof(...requests), send)).toEqual([]);
    expect(await assistant.list('channel_list')).toHaveLength(1);
  },
);
