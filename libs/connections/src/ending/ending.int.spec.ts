import { expect, it } from '@jest/globals';
import { DAY, now, SECOND } from '@stagedoor/kernel';
import {
  advanceClock,
  Assistant,
  connect,
  eventually,
  graphOf,
  OAuthApp,
  PASSWORD,
  tokenOf,
  useServer,
} from '@stagedoor/testing';
import { Warnings } from './warnings';

const server = useServer();

/** Another connection of the same person to an app, with one automation. */
async function connected({ owner, channel }, name, app) {
  app ??= await OAuthApp.register(server.url, { client_name: 'Helper' });
  const callback = await app.authorize(owner, {
    groups: ['read', 'automations'],
    channels: [{ id: channel, write: true }],
  });
  const [{ id }] = await owner.list('connection_list');
  const assistant = new Assistant(app, await app.exchange(callback), id);
  await assistant.call('automation_create', { channel, name, ...graphOf(['manual']) });
  return Object.assign(assistant, { callback });
}

const running = async ({ owner, channel }) =>
  (await owner.list('automation_list', { channel })).filter(({ enabled }) => enabled).map(({ name }) => name);

/** The notices other than those of new connections, once all that is owed has been done. */
async function news({ owner }) {
  const owed = `SELECT id FROM reactions UNION SELECT id FROM connections WHERE NOT settled AND (ending IS NOT NULL OR ends_at < $1)`;
  await eventually(async () => expect(await server.sql(owed, [now()])).toEqual([]));
  return (await owner.list('notice_list')).filter(({ kind }) => kind !== 'connection_made');
}

async function resetPassword({ owner }) {
  const admin = await server.admin();
  await admin.confirm();
  const { link } = await admin.call('admin_person_reset', { person: owner.id });
  await owner.call('password_reset', { token: tokenOf(link), password: PASSWORD });
  await owner.signIn();
}

const block = async (_, { app }, blocked = true) =>
  (await server.admin()).call('admin_app_block', { app: app.id, blocked });
const disown = ({ owner }, { connection }) => owner.call('connection_disown', { connection });

const CAUSES = [
  [
    'reuse of a refresh token after the grace time',
    'An old token',
    async (_, { app, tokens }) => {
      await app.refresh(tokens);
      advanceClock(301 * SECOND);
      await app.refresh(tokens).catch(() => undefined);
    },
  ],
  [
    'reuse of an authorization code',
    'used twice',
    (_, { app, callback }) => app.exchange(callback).catch(() => undefined),
  ],
  ['a password reset', 'Disconnected: “Helper”', resetPassword],
  ['“This wasn’t me”', 'you did not connect it', disown],
  ['an admin blocking the app', 'An admin blocked', block],
  [
    'an admin disabling the person',
    'An admin disabled',
    async ({ owner }) => {
      const admin = await server.admin();
      await admin.confirm();
      for (const disabled of [true, false])
        await admin.call('admin_person_update', { person: owner.id, disabled });
      await owner.signIn();
    },
  ],
];

it.each(CAUSES)(
  '%s ends the connection, switches off its automations and sends one locked notice',
  async (_, words, cause) => {
    const scene = await server.owner();
    const assistant = await connected(scene, 'Bell');
    await cause(scene, assistant);

    expect(await assistant.status()).toBe(401);
    await expect(assistant.refresh()).rejects.toMatchObject({ error: 'invalid_grant' });
    const notices = await news(scene);
    expect(notices).toMatchObject([
      { kind: 'security_revocation', locked: true, text: expect.stringContaining(words) },
    ]);
    expect(notices[0].text).toContain('Switched off: “Bell”.');
    expect(await running(scene)).toEqual([]);
  },
);

it('a password reset ends all of the person’s connections with one notice, and none made after it', async () => {
  const scene = await server.owner();
  await connected(scene, 'First');
  await connected(scene, 'Second');
  await resetPassword(scene);
  const later = await connected(scene, 'Later');

  expect(await news(scene)).toMatchObject([{ text: expect.stringContaining('“First” and “Second”') }]);
  expect([await later.status(), await running(scene)]).toEqual([200, ['Later']]);
});

it.each([
  ['“This wasn’t me”', disown, ['Other app']],
  ['an admin’s block', block, ['Other app']],
  ['but not a password reset', resetPassword, ['Kept']],
])('%s also stops automations that were kept at an earlier disconnect', async (_, cause, left) => {
  const scene = await server.owner();
  const earlier = await connected(scene, 'Kept');
  await scene.owner.call('connection_disconnect', {
    connection: earlier.connection,
    switchOffAutomations: false,
  });
  await news(scene);
  await connected(scene, 'Other app');
  await cause(scene, await connected(scene, 'Current', earlier.app));

  expect(await news(scene)).toMatchObject([{ locked: true }]);
  expect(await running(scene)).toEqual(left);
});

it('a blocked app gets no consent until it is unblocked, and that restores nothing', async () => {
  const scene = await server.owner();
  const assistant = await connected(scene, 'Before');
  await block(scene, assistant);
  await expect(connected(scene, 'During', assistant.app)).rejects.toMatchObject({ code: 'app_blocked' });
  await block(scene, assistant, false);
  const after = await connected(scene, 'After', assistant.app);
  await news(scene);
  expect([await assistant.status(), await after.status(), await running(scene)]).toEqual([
    401,
    200,
    ['After'],
  ]);
});

it('parallel refreshes by an honest client never cause a security revocation', async () => {
  const scene = await server.owner();
  const assistant = await connected(scene, 'Bell');
  for (let round = 0; round < 3; round++)
    await Promise.all(Array.from({ length: 6 }, () => assistant.refresh()));
  expect([await assistant.status(), await news(scene)]).toEqual([200, []]);
});

it('an app revoking its own token switches its automations off, with an ordinary notice', async () => {
  const scene = await server.owner();
  const { app, tokens } = await connected(scene, 'Bell');
  await app.revoke(tokens.refresh_token);
  expect(await news(scene)).toMatchObject([{ locked: false, title: '“Helper” signed out' }]);
  expect(await running(scene)).toEqual([]);
});

it('three days before a lapse that would stop automations, one notice offers to keep them', async () => {
  const [scene, idle] = [await server.owner(), await server.owner()];
  const [kept] = [await connected(scene, 'Kept'), await connected(scene, 'Dropped')];
  await connect(idle.owner, { channels: [idle.channel], groups: ['read'] });
  const warnings = async (days) => {
    advanceClock(days * DAY);
    await server.get(Warnings).warn();
    return news(scene);
  };
  expect(await warnings(26.9)).toEqual([]);
  expect(await warnings(0.2)).toMatchObject(
    Array(2).fill({ kind: 'connection_ending', text: expect.stringContaining('Keep as mine') }),
  );
  expect([(await warnings(1)).length, await news(idle)]).toEqual([2, []]);

  await scene.owner.call('connection_adopt', { connection: kept.connection });
  advanceClock(2 * DAY);
  await scene.owner.signIn();
  await news(scene);
  expect(await running(scene)).toEqual(['Kept']);
});

it('a lockout and a block hold at once, with no worker running', async () => {
  await server.start('api');
  for (const cause of [resetPassword, block]) {
    const scene = await server.owner();
    const assistant = await connected(scene, 'Bell');
    await cause(scene, assistant);
    await scene.owner.call('connection_disconnect', {
      connection: assistant.connection,
      switchOffAutomations: false,
    });
    expect(await assistant.status()).toBe(401);
    expect(await scene.owner.list('automation_list', { channel: scene.channel })).toMatchObject([
      { blocked: expect.stringContaining('has ended') },
    ]);
  }
});
