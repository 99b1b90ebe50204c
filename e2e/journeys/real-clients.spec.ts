import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '@stagedoor/testing/receiver';
import { expect, test } from '../stage/fixtures';
import { Program } from '../stage/program';
import { standInModel } from '../stage/stand-in-model';
import { answer, CHANNEL, setUp } from '../stage/steps';

const CLAUDE = join(import.meta.dirname, '../peers/node_modules/.bin/claude');
const MCP_REMOTE = join(import.meta.dirname, '../../node_modules/.bin/mcp-remote');
const SIGN_IN = /http:\/\/localhost:\d+\/authorize\?[\w%&=.+~*-]+(?=[^\w%&=.+~*-])/;
let home;

test.beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'stagedoor-home-'));
});
test.afterEach(() => rmSync(home, { recursive: true, force: true }));

/** A new user's environment, in which anything meant for the internet goes to a server of ours instead. */
function sealedIn(receiver) {
  const proxy = { HTTPS_PROXY: receiver.url(), NO_PROXY: 'localhost,127.0.0.1' };
  return { PATH: process.env.PATH, HOME: home, BROWSER: 'true', ...proxy };
}

/** Pinned, so that the journey needs no internet. */
function pinClaudeCode() {
  const file = join(home, 'pinned.json');
  const document = {
    client_id: 'https://claude.ai/oauth/claude-code-client-metadata',
    client_name: 'Claude Code',
    redirect_uris: ['http://localhost/callback', 'http://127.0.0.1/callback'],
  };
  writeFileSync(file, JSON.stringify([document]));
  return { STAGEDOOR_PINNED_CLIENTS: file };
}

for (const [how, settings, clientId] of [
  ['its metadata document', pinClaudeCode, /^https:\/\/claude\.ai\//],
  ['registration', () => ({ STAGEDOOR_CLIENT_DOCUMENTS: 'off' }), /^[\w-]+$/],
]) {
  test(`Claude Code signs in by ${how}, and calls a tool`, async ({ page, start, receiver }) => {
    const server = await start(settings());
    const address = await setUp(page, server);
    const tool = 'mcp__stagedoor__channel_list';
    const model = await standInModel(tool);
    const env = {
      ...sealedIn(receiver),
      ANTHROPIC_BASE_URL: model.url(''),
      ANTHROPIC_API_KEY: 'stand-in',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
      ENABLE_TOOL_SEARCH: 'false',
    };
    const claude = (...args) =>
      new Program(CLAUDE, args, { env, cwd: home, stdio: ['ignore', 'pipe', 'pipe'] }).succeeds();

    const shown = await page.getByText(/^claude mcp add/).innerText();
    expect(shown).toContain(address);
    await claude(...shown.split(' ').slice(1));

    // Signing in needs a terminal, which `script` provides.
    const login = new Program('script', ['-qec', `'${CLAUDE}' mcp login stagedoor`, '/dev/null'], {
      env,
      cwd: home,
    });
    const signIn = await login.prints(SIGN_IN);
    expect(new URL(signIn).searchParams.get('client_id')).toMatch(clientId);
    await page.goto(signIn);
    await expect(page.getByRole('heading', { level: 1 })).toContainText('Claude Code');
    await answer(page, 'Allow');
    await login.succeeds();

    expect(await claude('-p', 'go', '--allowedTools', tool)).toContain(CHANNEL);
    await page.goto(server.url);
    await expect(page.getByRole('list', { name: 'Activity' })).toContainText(/List channels.*Claude Code/);
    await model.close();
  });
}

test('mcp-remote signs in, and calls a tool', async ({ page, start, receiver }) => {
  const address = await setUp(page, await start());
  const args = [address, String(await freePort()), '--allow-http'];
  const remote = new Program(MCP_REMOTE, args, { env: sealedIn(receiver) });
  const send = (message) => remote.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  try {
    const clientInfo = { name: 'journey', version: '1' };
    send({
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo },
    });
    await page.goto(await remote.prints(SIGN_IN));
    await answer(page, 'Allow');
    await remote.prints(/"serverInfo"/);

    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'channel_list', arguments: {} } });
    const { result } = JSON.parse(await remote.prints(/^\{.*"structuredContent".*\}$/m));
    expect(result.structuredContent.items).toMatchObject([{ name: CHANNEL }]);
  } finally {
    await remote.stop();
  }
});
