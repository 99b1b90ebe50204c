import { beforeAll, expect, it } from '@jest/globals';
import { HOUR, SECOND } from '@stagedoor/kernel';
import { advanceClock, connect, Receiver, useServer } from '@stagedoor/testing';

// The upstream is a second Stagedoor: a real OAuth server, whose refresh tokens rotate and whose lists differ by person.
const server = useServer({ STAGEDOOR_ALLOW_HOSTS: 'localhost, 127.0.0.1' }, 'api');
const upstream = useServer({ STAGEDOOR_REFRESH_GRACE_SECONDS: '1' }, 'api');
let owner, channel, which;

/** Signs a person in to the source with a new account there, which has one channel of the given name. */
async function signIn(person, name) {
  const there = await upstream.person();
  const { url } = await person.call('source_sign_in_begin', which);
  const request = new URL((await there.fetch(url)).headers.get('location')).searchParams.get('request');
  const { redirect } = await there.call('consent_allow', {
    request,
    groups: ['read'],
    channels: [{ id: await there.createChannel(name), write: false }],
  });
  const { search: query } = new URL((await there.fetch(redirect)).headers.get('location'));
  return { there, query, finish: (who = person) => who.call('source_sign_in_finish', { ...which, query }) };
}

async function member() {
  const person = await server.member(owner, channel, 'administrator');
  const assistant = await connect(person, {
    channels: [channel],
    groups: ['sources_write'],
    sources: [which.source],
  });
  const seen = async () => (await assistant.list('door_channel_list')).map(({ name }) => name);
  return { person, assistant, seen };
}

beforeAll(async () => {
  ({ owner, channel } = await server.owner());
  which = {
    channel,
    source: (await owner.call('source_add', { channel, namespace: 'door', url: `${upstream.url}/mcp` })).id,
  };
});

it('a source that needs sign-in shows its tools once a manager has signed in', async () => {
  expect(await owner.call('source_get', which)).toMatchObject({ status: 'needs_sign_in', tools: [] });
  const viewer = await server.member(owner, channel, 'viewer');
  await expect(viewer.call('source_sign_in_begin', which)).rejects.toMatchObject({
    code: 'role_lacks_right',
  });

  await (await signIn(owner, 'The owner’s')).finish();
  await owner.call('source_enable', which);
  expect(await owner.call('source_get', which)).toMatchObject({ status: 'ok', signedIn: true });
});

it('each person’s apps use that person’s sign-in, and never fall back to someone else’s', async () => {
  const { person, seen } = await member();
  await expect(seen()).rejects.toMatchObject({
    code: 'sign_in_required',
    message: expect.stringContaining('tab=sources'),
  });
  await (await signIn(person, 'The member’s')).finish();
  expect(await seen()).toEqual(['The member’s']);
  await person.call('source_sign_out', which);
  await expect(seen()).rejects.toMatchObject({ code: 'sign_in_required' });
});

it('a sign-in cannot be finished by another person', async () => {
  const [{ person }, other] = [await member(), await member()];
  await expect((await signIn(person, 'Mine')).finish(other.person)).rejects.toThrow('You did not begin');
});

it('a token is refreshed once under concurrency, and a sign-in that has ended says so', async () => {
  const { person, assistant, seen } = await member();
  const { there, finish } = await signIn(person, 'Busy');
  await finish();
  await seen();
  advanceClock(HOUR + SECOND);
  await assistant.refresh();
  expect(await Promise.all(Array.from({ length: 8 }, seen))).toEqual(Array(8).fill(['Busy']));
  const refreshes = `SELECT type FROM events WHERE person = $1 AND type = 'TokensRefreshed' UNION ALL SELECT type FROM activity WHERE person = $1 AND type = 'RefreshRepeated'`;
  expect(await upstream.sql(refreshes, [there.id])).toHaveLength(1);

  await there.call('connection_disconnect', { connection: (await there.list('connection_list'))[0].id });
  await expect(seen()).rejects.toMatchObject({ code: 'sign_in_required' });
  expect(await person.list('source_list', { channel })).toMatchObject([{ signedIn: false }]);
});

it('an address that the source supplies goes through the outbound guard, even for an admin', async () => {
  const [admin, elsewhere] = [await server.admin(), await Receiver.start(undefined, '127.0.0.2')];
  const source = await Receiver.start(({ path }, response) =>
    path === '/mcp'
      ? response.writeHead(401).end()
      : response.end(
          JSON.stringify({ resource: source.url('/mcp'), authorization_servers: [elsewhere.url()] }),
        ),
  );
  const own = await admin.createChannel();
  const { id } = await admin.call('source_add', { channel: own, namespace: 'sly', url: source.url('/mcp') });
  await expect(admin.call('source_sign_in_begin', { channel: own, source: id })).rejects.toThrow(
    'private address',
  );
  expect(elsewhere.requests).toEqual([]);
});
