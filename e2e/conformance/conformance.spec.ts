import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { connect } from '@stagedoor/testing/assistant';
import { OAuthApp } from '@stagedoor/testing/oauth-app';
import { Person } from '@stagedoor/testing/person';
import { freePort } from '@stagedoor/testing/receiver';
import { expect, test } from '../stage/fixtures';
import { Program } from '../stage/program';
import { answer, setUp } from '../stage/steps';
import { startFixture } from './fixture';

const SUITE = join(import.meta.dirname, '../peers/node_modules/@modelcontextprotocol/conformance');

/** Each has the server send a request or a notification of its own accord, which in 2025 takes a session. We keep none. */
const NEED_SESSIONS = [
  'elicitation-sep1034-defaults',
  'elicitation-sep1330-enums',
  'resources-subscribe',
  'resources-unsubscribe',
  'tools-call-elicitation',
  'tools-call-sampling',
];

const suite = (...args) =>
  new Program(process.execPath, [join(SUITE, 'dist/index.js'), ...args, '-o', test.info().outputPath()], {});

/** The scenarios that ran, each with the checks that it failed. */
function results() {
  const folder = test.info().outputPath();
  return readdirSync(folder).map((run) => {
    const checks = JSON.parse(readFileSync(join(folder, run, 'checks.json'), 'utf8'));
    const scenario = run.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, '');
    return {
      scenario,
      failures: checks
        .filter(({ status }) => status === 'FAILURE')
        .map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
    };
  });
}

/** The suite has no option for a token, so this adds one, and changes nothing else. */
async function withToken(target, token) {
  const shim = createServer((request, response) => {
    const headers = [...request.rawHeaders, 'Authorization', `Bearer ${token}`];
    const onward = forward(target, { method: request.method, headers, setHost: false }, (answer) => {
      response.writeHead(answer.statusCode, answer.rawHeaders).flushHeaders();
      answer.pipe(response);
    });
    response.on('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(shim.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://localhost:${shim.address().port}${new URL(target).pathname}`;
}

for (const [revision, count, expected] of [
  ['2026-07-28', 37, []],
  ['2025-11-25', 30, NEED_SESSIONS],
]) {
  test(`${count - expected.length} of the ${count} scenarios that ${revision} requires pass through /mcp/NAMESPACE`, async ({
    start,
  }) => {
    const server = await start({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
    const person = await Person.setUp(server.setupLink);
    const channel = await person.createChannel();
    const { id: source } = await person.call('source_add', {
      channel,
      namespace: 'fixture',
      url: (await startFixture()).url,
    });
    await person.call('source_enable', { channel, source });
    const { tokens } = await connect(person, {
      channels: [channel],
      groups: ['sources_read', 'sources_write'],
      sources: [source],
    });
    const url = await withToken(`${server.url}/mcp/fixture`, tokens.access_token);
    await suite('server', '--url', url, '--requirements', revision).ended;

    const required = readFileSync(join(SUITE, `requirements/${revision}.yaml`), 'utf8')
      .split(/^server:|^client:/m)[1]
      .match(/(?<=^ {2}- )\S+/gm);
    const ran = results().filter(({ scenario }) => required.includes(scenario));
    const failed = ran.filter(({ failures }) => failures.length > 0);
    expect(ran).toHaveLength(count);
    expect(failed.map(({ scenario }) => scenario).sort(), JSON.stringify(failed, null, 2)).toEqual(expected);
  });
}

test('both authorization scenarios pass', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const port = await freePort();
  const app = await OAuthApp.register(server.url, {}, `http://127.0.0.1:${port}/callback`);
  const run = suite('authorization', '--url', server.url, `--client-id=${app.id}`, '--port', String(port));
  await page.goto(await run.prints(/http\S+\/authorize\?\S+(?=\s)/));
  await answer(page, 'Allow');
  await run.succeeds();
  expect(results()).toMatchObject([{ failures: [] }, { failures: [] }]);
});
