import { describe, expect, it } from '@jest/globals';
import { Catalogue } from '@stagedoor/gate';
import { EventCatalogue, Journal } from '@stagedoor/journal';
import { MINUTE, now } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, graphOf, LiveChannel, useServer } from '@stagedoor/testing';
import { LostEffects } from '../activity/lost-effects';
import { inThePast, PHRASES } from './phrases';

const server = useServer();

const sentences = async (person, filter = {}) =>
  (await person.list('audit_list', { limit: 200, ...filter })).map(({ sentence }) => sentence);
const exported = (person, input) => person.post('export/audit', JSON.stringify(input));

it('has words for every event and every tool', () => {
  const unworded = server
    .get(EventCatalogue)
    .schemas.map(({ type }) => type)
    .filter((type) => !PHRASES[type] && !/^(Notice|Call|Effect)/.test(type));
  expect(unworded).toEqual([]);
  const verbs = new Set(
    server
      .get(Catalogue)
      .openTo('app', 'automation')
      .map(({ title }) => inThePast(title.toLowerCase().split(' ')[0])),
  );
  expect([...verbs].sort().join(' ')).toBe(
    'added arranged banned changed configured created deleted fired got installed listed paused played ran read renamed replied restored searched sent set showed skipped started switched timed took tried unbanned uninstalled upgraded',
  );
});

it('tells each entry as a sentence, and filters by app, tool, outcome, time and channel', async () => {
  const live = await LiveChannel.open(server);
  const { owner, assistant } = live;
  await live.app('chat_timeout', { viewer: 'Ann', seconds: 5 });
  await live.app('chat_unban', { viewer: 'Bo' }).catch(() => undefined);
  advanceClock(MINUTE);
  const from = now().toISOString();
  await (
    await connect(owner, { channels: [live.channel], groups: ['read'], name: 'Other' })
  )
    .call('chat_send', { channel: live.channel })
    .catch(() => undefined);

  const [done, failed, refused] = [
    '“Test Assistant” timed a viewer out',
    '“Test Assistant” failed to unban a viewer',
    '“Other” was not allowed to send a chat message',
  ].map((start) => `${start} in Night Owls for Test Person`);
  await eventually(async () =>
    expect(
      await Promise.all(['ok', 'failed', 'refused'].map((outcome) => sentences(owner, { outcome }))),
    ).toEqual([[done], [failed], [refused]]),
  );
  expect(await sentences(owner, { tool: 'chat_timeout' })).toEqual([done]);
  expect(await sentences(owner, { app: assistant.app.id, channel: 'Night Owls' })).toEqual([
    failed,
    done,
    'Test Person let “Test Assistant” in',
  ]);
  expect(await sentences(owner, { from })).toEqual(expect.not.arrayContaining([done]));
  expect(await sentences(owner, { until: from })).toEqual(
    expect.arrayContaining([
      done,
      'Test Person signed in by password',
      'Test Person gave Test Person the role Owner in Night Owls',
    ]),
  );

  const paged = [];
  for (let page = {}; page;) {
    const { items, next } = await owner.call('audit_list', { limit: 2, after: page.next });
    paged.push(...items.map(({ sentence }) => sentence));
    page = next && { next };
  }
  expect(paged).toEqual(await sentences(owner));
});

it('shows a person their own, an owner the channel and an admin all, and nobody anything beyond', async () => {
  const { owner, channel } = await server.owner();
  const [member, moderator, admin] = [
    await server.member(owner, channel, 'administrator'),
    await server.member(owner, channel, 'moderator'),
    await server.admin(),
  ];
  const elsewhere = await member.createChannel('Elsewhere');
  const app = await connect(member, { channels: [channel, elsewhere], name: 'Theirs' });
  for (const one of [channel, elsewhere]) await app.call('automation_list', { channel: one });
  const { connection } = app;
  const view = { view: 'channel', channel };

  expect(await sentences(owner, { ...view, connection })).toEqual([
    '“Theirs” listed automations in Night Owls for Test Person',
    'Test Person let “Theirs” in',
  ]);
  const [{ id: hidden }] = await member.list('audit_list', { channel: elsewhere });
  const seen = [
    await owner.list('audit_list', { ...view, limit: 200 }),
    await owner.call('audit_choices', view),
    await owner.call('audit_access_at', { ...view, connection, at: now().toISOString() }),
    await (await exported(owner, { ...view, format: 'jsonl' })).text(),
  ];
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${elsewhere}|Elsewhere|signed in`));
  expect([await sentences(owner, { connection }), await sentences(owner, { person: member.id })]).toEqual([
    [],
    [],
  ]);
  expect(await sentences(admin, { view: 'instance', connection, outcome: 'ok' })).toHaveLength(2);

  for (const [person, operation, input, code] of [
    [moderator, 'audit_list', view, 'role_lacks_right'],
    [owner, 'audit_list', { view: 'instance' }, 'role_lacks_right'],
    [admin, 'audit_list', { view: 'instance', channel: 'Elsewhere' }, 'invalid_input'],
    [owner, 'audit_overview', { view: 'channel', channel: elsewhere }, 'channel_not_found'],
    [owner, 'audit_overview', { connection }, 'not_found'],
    [owner, 'audit_overview', { ...view, connection }, 'invalid_input'],
    [owner, 'audit_unused_rights', { connection }, 'not_found'],
    [owner, 'audit_chain', { ...view, entry: hidden }, 'not_found'],
    [owner, 'undo_preview', { connection }, 'not_found'],
    [owner, 'export/audit', { format: 'sealed' }, 'role_lacks_right'],
  ])
    await expect(person.call(operation, input)).rejects.toMatchObject({ code });

  const second = await connect(member, { channels: [channel] });
  expect([await second.list('own_activity'), await app.list('own_activity')]).toMatchObject([
    [],
    [{ channelName: 'Elsewhere' }, { channelName: 'Night Owls' }],
  ]);
});

it('shows a channel nothing of a connection that it has put out', async () => {
  const { owner, channel } = await server.owner();
  const member = await server.member(owner, channel, 'administrator');
  const { connection } = await connect(member, {
    channels: [channel, await member.createChannel('Own')],
    name: 'Theirs',
  });
  const view = { view: 'channel', channel, connection };
  await member.call('connection_pause', { connection });
  await member.call('connection_remove_channel', { connection, channel });
  await member.call('connection_resume', { connection });
  expect(await sentences(owner, view)).toEqual([
    'Test Person took the channel from “Theirs” in Night Owls',
    'Test Person paused “Theirs”',
    'Test Person let “Theirs” in',
  ]);
  await expect(owner.call('audit_access_at', { ...view, at: now().toISOString() })).rejects.toThrow(
    'did not have this channel',
  );
  expect(await sentences(owner, { view: 'channel', channel })).toEqual(
    expect.arrayContaining([
      'Test Person accepted an invitation from Test Person to the role Administrator in Night Owls',
      'Test Person created the channel Night Owls',
    ]),
  );
});

it('follows an effect back to its run, its automation, the call that made that, and the consent', async () => {
  const live = await LiveChannel.open(server);
  const automation = await live.build(graphOf(['manual'], ['chat_send', { text: 'Hi' }]));
  await live.person('automation_update', { automation, name: 'Gong' });
  const { id: run } = await live.person('automation_run', { automation });
  await live.finished(automation, 1);
  const [{ id: entry, sentence }] = await live.owner.list('audit_list', { tool: 'chat_send' });
  expect(sentence).toBe(
    'An automation of “Test Assistant” sent a chat message in Night Owls for Test Person',
  );
  expect((await live.owner.call('audit_chain', { entry })).links).toMatchObject([
    { kind: 'run', words: expect.stringContaining(run) },
    { kind: 'change', entry: { by: 'person' } },
    { kind: 'creation', entry: { sentence: expect.stringContaining('created an automation (“Bell”)') } },
    { kind: 'call', entry: { tool: 'automation_create' } },
    { kind: 'consent', entry: { connection: live.assistant.connection } },
  ]);
});

it('counts calls, refusals and errors, an effect that was lost among them, and knows the rights that were never used', async () => {
  const live = await LiveChannel.open(server, ['automations', 'events_read', 'moderation']);
  const {
    owner,
    channel,
    assistant: { connection },
  } = live;
  await live.build(graphOf(['event', { type: 'raid' }]));
  for (const tool of ['chat_unban', 'chat_send', 'made_up'])
    await live.app(tool, { viewer: 'Bo' }).catch(() => undefined);
  await server.get(Journal).transact((work) => {
    work.attribute({ actor: { kind: 'app', app: '' }, person: owner.id, connection, channel });
    work.record({ type: 'EffectStarted', data: { tool: 'chat_unban', rights: [] } });
  });
  advanceClock(12 * MINUTE);
  await server.get(LostEffects).close();
  expect(await owner.list('audit_list', { outcome: 'unknown' })).toMatchObject([{ tool: 'chat_unban' }]);

  await eventually(async () => {
    const { points, apps, tools } = await owner.call('audit_overview');
    const totals = ['calls', 'refusals', 'errors'].map((name) =>
      points.reduce((sum, point) => sum + point[name], 0),
    );
    expect([totals, apps, tools[0]]).toEqual([
      [5, 2, 2],
      [{ name: 'Test Assistant', count: 5 }],
      { name: 'Unban a viewer', count: 2 },
    ]);
  });
  expect((await owner.call('audit_unused_rights', { connection })).rights.map(({ right }) => right)).toEqual([
    'automations:execute',
    'chat:delete',
    'chat:timeout',
  ]);
});

describe('an export', () => {
  it('has every row once over many pages, and says beforehand how many', async () => {
    const { owner, channel } = await server.owner();
    const app = await connect(owner, { channels: [channel] });
    for (let round = 0; round < 5; round++)
      await Promise.all(Array.from({ length: 90 }, () => app.call('channel_list')));
    const response = await exported(owner, { tool: 'channel_list', format: 'jsonl' });
    const ids = (await response.text())
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id);
    expect([response.headers.get('stagedoor-rows'), ids.length, new Set(ids).size]).toEqual([
      '450',
      450,
      450,
    ]);
  });

  it('keeps text as text in a spreadsheet', async () => {
    const { owner, channel } = await server.owner();
    await (await connect(owner, { channels: [channel], name: '=HYPERLINK("x"),Zoë' })).call('channel_list');
    const bytes = Buffer.from(
      await (await exported(owner, { tool: 'channel_list', format: 'csv' })).arrayBuffer(),
    );
    expect(bytes.toString()).toMatch(/^\uFEFFat,sentence,.*\r\n.*,"'=HYPERLINK\(""x""\),Zoë",.*\r\n$/);
  });
});
