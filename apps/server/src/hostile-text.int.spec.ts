import { beforeAll, expect, it, jest } from '@jest/globals';
import { furnish, HOSTILE, MailSink, OAuthApp, Upstream, useServer } from '@stagedoor/testing';

// The pages are in e2e/journeys/tour.spec.ts.

const [sink, upstream] = [await MailSink.start(), await Upstream.start()];
const server = useServer({ SMTP_URL: sink.url, STAGEDOOR_LOG_LEVEL: 'info' });
const FORGED = 'a\r\nSet-Cookie: forged=1\r\n{"level":"fatal"}';
const logged = [];
let owner, ids;

beforeAll(async () => {
  jest.spyOn(process.stdout, 'write').mockImplementation((line) => logged.push(line) > 0);
  owner = await server.person();
  ({ ids } = await furnish(owner, upstream, HOSTILE));
  await upstream.stop();
});

const exported = async (format) => (await owner.post('export/audit', JSON.stringify({ format }))).text();

it('in mail, an app’s and a channel’s name are plain text, and add no recipient', async () => {
  await owner.call('invitation_create', { channel: ids.channel, role: 'viewer', email: 'guest@example.com' });

  for (const address of [owner.email, 'guest@example.com']) {
    const mail = await sink.take(address, HOSTILE);
    expect(mail).toMatchObject({ to: [address], html: false });
  }
});

it('in an export, they are whole, and no cell is a formula', async () => {
  const entries = (await exported('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const csv = await exported('csv');

  expect(entries).toContainEqual(expect.objectContaining({ appName: HOSTILE, channelName: HOSTILE }));
  expect(csv).toContain(`"'${HOSTILE.replaceAll('"', '""')}"`);
  expect(csv).not.toMatch(/(^|,)"?=/m);
});

it('line breaks in what an app sends make no header and no line of the log', async () => {
  const app = await OAuthApp.register(server.url, { client_name: FORGED });
  const forged = encodeURIComponent(FORGED);
  const responses = [
    await owner.fetch(app.authorizeUrl({ state: FORGED, response_type: FORGED })),
    await owner.fetch(`/sign-in/${forged}?state=${forged}`),
    await owner.fetch(`/.well-known/oauth-protected-resource/mcp/${forged}`),
    await owner.fetch(`/api/${forged}`),
  ];

  expect(responses.map(({ status }) => status)).toEqual([303, 303, 200, 404]);
  expect(responses.flatMap(({ headers }) => headers.getSetCookie()).join()).not.toContain('forged');
  expect([
    ...new Set(
      logged
        .join('')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).level),
    ),
  ]).toEqual(['log']);
});
