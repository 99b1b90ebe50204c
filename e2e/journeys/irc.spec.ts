import { connect } from '@stagedoor/testing/assistant';
import { eventually } from '@stagedoor/testing/eventually';
import { graphOf } from '@stagedoor/testing/graphs';
import { Person } from '@stagedoor/testing/person';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { ircInput, IrcViewer, ROOM, startIrc } from '../stage/irc';
import { button, CHANNEL, checkbox, openTab, personOf, setUp } from '../stage/steps';

const GROUPS = [
  'read',
  'chat_read',
  'chat_send',
  'moderation',
  'bot',
  'automations',
  'events_read',
  'events_test',
];
let irc;
test.afterEach(() => irc.remove());

const reaches = (caller, channel, link) =>
  eventually(async () => expect(await caller.list('channel_connections', { channel })).toMatchObject([link]));

test('an assistant reads, answers, bans and unbans a viewer of a real IRC server, which heals after it is killed', async ({
  page,
  start,
}) => {
  irc = await startIrc();
  const server = await start({ STAGEDOOR_ALLOW_HOSTS: '' });
  await setUp(page, server);

  await test.step('the admin connects it in the dashboard', async () => {
    await openTab(page, 'Platforms');
    await button(page, 'Connect IRC').click();
    await page.getByLabel('Server').fill(' 127.0.0.1 ');
    await checkbox(page, 'Use TLS').uncheck();
    await page.getByLabel('Port').fill(String(irc.port));
    await page.getByLabel('Room').fill('stream');
    await inspect(page, 'irc-form');
    await button(page, 'Connect').click();
    await expect(page.getByRole('list', { name: 'Platforms' })).toContainText(
      /#stream on 127.0.0.1Connected/,
    );
  });

  const person = await personOf(page, server);
  const [{ id: channel }] = await person.list('channel_list');
  const assistant = await connect(person, { channels: [channel], groups: GROUPS });
  const call = (tool, input = {}) => assistant.call(tool, { channel: CHANNEL, ...input });
  const reads = (text) =>
    eventually(async () => {
      const [latest] = (await call('chat_read')).items;
      expect(latest.untrusted.text).toBe(text);
      return latest;
    });
  let viewer = await IrcViewer.join(irc, 'Night[Owl]');

  viewer.say('\u0002Grüße\u0002, \u000304,01what\u0003 is playing?');
  const { id: message, untrusted } = await reads('Grüße, what is playing?');
  expect([untrusted.name, await call('channel_status')]).toEqual(['Night[Owl]', { items: [] }]);

  await test.step('it answers, within the length of a line', async () => {
    await call('chat_reply', { message, text: ':) Jazz' });
    await viewer.hears(/^:Stagedoor!.* PRIVMSG #stream :Night\[Owl\]: :\) Jazz$/);
    await call('chat_send', { text: 'é'.repeat(175), platform: 'irc' });
    await viewer.hears(/ :é{175}$/);
    await expect(call('chat_send', { text: 'é'.repeat(176) })).rejects.toThrow('IRC takes 350 bytes');
    await expect(call('chat_delete', { message })).rejects.toMatchObject({ code: 'unsupported' });
  });

  await test.step('it bans and unbans, one nick and no more', async () => {
    await expect(call('chat_ban', { viewer: '*', platform: 'irc' })).rejects.toThrow('not a nick');
    await call('chat_ban', { message, reason: 'Off topic' });
    await viewer.hears(/KICK #stream Night\[Owl\] :Off topic/);
    viewer.send(`JOIN ${ROOM}`);
    await viewer.hears(/ 474 /);
    await call('chat_unban', { viewer: 'night[owl]' });
    viewer.send(`JOIN ${ROOM}`);
    await viewer.hears(/ 366 /);
  });

  await test.step('its filter times the viewer out, which ends by itself', async () => {
    await call('bot_rule_create', {
      settings: { type: 'link_filter', action: 'timeout', timeoutSeconds: 3 },
    });
    viewer.send(`NOTICE ${ROOM} :spam.com\r\nPRIVMSG ${ROOM} :spam.net`);
    await viewer.hears(/MODE #stream \+b/);
    await Promise.all([1, 2, 3].map(() => call('chat_timeout', { message, seconds: 3 })));
    viewer.say('muted');
    await viewer.hears(/ 404 /);
    await viewer.hears(/MODE #stream -b/);
    expect((await call('chat_search', { text: 'spam.com' })).items).toHaveLength(1);
    expect(await person.list('activity_list', { by: 'bot' })).toMatchObject([
      { tool: 'chat_timeout', outcome: 'ok' },
    ]);
    await call('chat_ban', { viewer: 'Lark' });
  });

  await test.step('a test event is really posted', async () => {
    await call('automation_create', {
      name: 'Thanks',
      ...graphOf(['event', { type: 'follow', reactToTests: true }], ['chat_send', { text: 'Thanks!' }]),
    });
    await call('event_test', { type: 'follow' });
    await viewer.hears(/ :\[Test\] Thanks!$/);
  });

  await test.step('the server is killed, and comes back', async () => {
    await irc.kill();
    await reaches(assistant, channel, { state: 'connecting', detail: expect.any(String) });
    await expect(call('chat_send', { text: 'Anyone?' })).rejects.toMatchObject({ code: 'effect_failed' });
    await irc.start();
    await reaches(assistant, channel, { state: 'connected' });
    // The server has forgotten its bans, and so does the list.
    expect((await call('chat_ban_list', { platform: 'irc' })).items).toEqual([]);
    viewer = await IrcViewer.join(irc, 'Lark');
    viewer.say('Back again');
    await reads('Back again');
  });
});

test('what an IRC server refuses is said in words, and the link outlives a killed Stagedoor', async ({
  start,
}) => {
  irc = await startIrc();
  const operator = await IrcViewer.join(irc, 'Boss');
  const first = await start();
  const person = await Person.setUp(first.setupLink);
  const channel = await person.createChannel();
  const call = (operation, input) => person.call(operation, { channel, ...input });
  await call('platform_connect_irc', ircInput(irc));
  await call('bot_rule_create', {
    settings: { type: 'command', command: 'mod', text: 'Yes, {{user}}.', level: 'moderator' },
  });
  await reaches(person, channel, { state: 'connected' });

  await expect(call('chat_ban', { viewer: 'Troll' })).rejects.toThrow('not an operator of #stream');
  expect((await call('chat_ban_list', { platform: 'irc' })).items).toEqual([]);
  operator.send(`MODE ${ROOM} +m`);
  await operator.hears(/\+m/);
  await expect(call('chat_send', { text: 'Hello' })).rejects.toThrow('dropped the message');

  operator.send(`MODE ${ROOM} -m+ob Stagedoor Troll!*@*`);
  await operator.hears(/-m\+o/);
  await Promise.all(
    [1, 2, 3].map(() =>
      expect(call('chat_timeout', { viewer: 'Troll', seconds: 1 })).rejects.toThrow('banned already'),
    ),
  );
  expect((await call('chat_ban_list', { platform: 'irc' })).items).toEqual([
    { until: null, untrusted: { name: 'Troll' } },
  ]);
  await expect(call('chat_ban', { viewer: 'Boss' })).rejects.toThrow('An operator');

  await first.stop('SIGKILL');
  await operator.hears(/QUIT/);
  const second = await new ServerProcess(first.env).ready();
  await operator.hears(/^:Stagedoor!.* JOIN/);
  operator.say('!mod');
  await operator.hears(/:Yes, Boss\.$/).finally(() => second.stop());
});

test('a wrong IRC password needs reconnection, with a notice', async ({ start }) => {
  irc = await startIrc('right');
  const person = await Person.setUp((await start()).setupLink);
  const channel = await person.createChannel();
  await person.call('platform_connect_irc', { channel, ...ircInput(irc), password: 'wrong' });
  await reaches(person, channel, {
    state: 'needs_reconnection',
    detail: expect.stringContaining('password'),
  });
  expect(await person.list('notice_list')).toMatchObject([{ kind: 'platform_lapsed' }]);
  await person.call('platform_connect_irc', { channel, ...ircInput(irc), password: 'right' });
  await reaches(person, channel, { state: 'connected' });
});
