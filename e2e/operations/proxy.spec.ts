import { connect } from '@stagedoor/testing/assistant';
import { PASSWORD } from '@stagedoor/testing/person';
import { METRICS_TOKEN, test } from '../stage/cluster/cluster';
import { expect } from '../stage/fixtures';
import { answer, ask, signIn } from '../stage/steps';

test.use({ ignoreHTTPSErrors: true });

test('behind nginx, discovery names the public address whatever a visitor claims', async ({
  cluster: { url },
}) => {
  const headers = { 'x-forwarded-host': 'evil.example', 'x-forwarded-proto': 'http' };
  const challenge = (await fetch(`${url}/mcp`, { method: 'POST', headers })).headers.get('www-authenticate');
  const resource = await (await fetch(/resource_metadata="(.*?)"/.exec(challenge)[1], { headers })).json();
  const server = await (await fetch(`${url}/.well-known/oauth-authorization-server`, { headers })).json();

  expect(resource).toMatchObject({ resource: `${url}/mcp`, authorization_servers: [url] });
  expect(server).toMatchObject({
    issuer: url,
    authorization_endpoint: `${url}/authorize`,
    token_endpoint: `${url}/token`,
  });
});

test('a browser signs in and consents over TLS, with cookies that stay on it', async ({
  cluster,
  page,
  receiver,
}) => {
  const { owner } = await cluster.owner();
  const app = await ask(page, cluster, receiver.url('/callback'));
  await signIn(page, owner.email);
  await expect(page.getByRole('heading', { name: /wants to connect/ })).toBeVisible();
  const cookies = await page.context().cookies();
  const callback = await answer(page, 'Allow');

  expect(callback.searchParams.get('iss')).toBe(cluster.url);
  expect(await app.exchange(callback)).toHaveProperty('access_token');
  expect(cookies.map(({ name }) => name)).toContain('__Host-stagedoor');
  expect(cookies.filter(({ secure, httpOnly }) => !secure || !httpOnly)).toEqual([]);
});

test('visitors are told apart by their own addresses, which they cannot make up', async ({ cluster }) => {
  const { owner } = await cluster.owner();
  const signInFrom = async (address, password, claimed) => {
    const response = await fetch(`${cluster.url}/api/session_start`, {
      method: 'POST',
      dispatcher: cluster.dispatcherFrom(address),
      headers: { origin: cluster.url, 'content-type': 'application/json', 'x-forwarded-for': claimed },
      body: JSON.stringify({ email: owner.email, password }),
    });
    return response.status;
  };
  for (let guess = 0; guess < 10; guess++)
    await signInFrom('127.0.0.2', 'a wrong guess', `203.0.113.${guess}`);

  expect(await signInFrom('127.0.0.2', PASSWORD, '203.0.113.99')).toBe(429);
  expect(await signInFrom('127.0.0.3', PASSWORD, '127.0.0.2')).toBe(200);
});

test('a body past the limit gets Stagedoor’s own answer, under the proxy’s request id', async ({
  cluster,
}) => {
  const { owner, channel } = await cluster.owner();
  const assistant = await connect(owner, { channels: [channel] });
  const response = await assistant.post(' '.repeat(11 * 2 ** 20));
  const requestId = response.headers.get('x-request-id');

  expect((await response.json()).error.message).toContain('limit of 10 MB');
  expect(requestId).toMatch(/^[0-9a-f]{32}$/);
  await expect.poll(() => cluster.nodes.apiA.output + cluster.nodes.apiB.output).toContain(requestId);
});

test('metrics are read from each node, and not through the proxy', async ({ cluster }) => {
  const headers = { authorization: `Bearer ${METRICS_TOKEN}` };

  expect((await fetch(`${cluster.url}/metrics`, { headers })).status).toBe(404);
  for (const { env } of Object.values(cluster.nodes)) {
    const figures = await (await fetch(`http://127.0.0.1:${env.PORT}/metrics`, { headers })).text();
    expect(figures).toMatch(/^stagedoor_queue_depth\{lane="upkeep"\} \d+$/m);
  }
});
