import { describe, expect, it } from '@jest/globals';
import { MINUTE, now } from '@stagedoor/kernel';
import { advanceClock, connect, eventually, graphOf, LiveChannel, useServer } from '@stagedoor/testing';
import fc from 'fast-check';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });

const lines = (items) => items.map(({ action, noun, name }) => `${action} ${noun} ${name}`).sort();

async function scene(live = undefined) {
  live ??= await LiveChannel.open(server);
  const {
    owner,
    assistant: { connection },
  } = live;
  const preview = (since) => owner.call('undo_preview', { connection, since });
  const apply = ({ id }) => owner.call('undo_apply', { connection, preview: id });
  const disconnect = async () => {
    await owner.call('connection_disconnect', { connection });
    await eventually(async () =>
      expect(await owner.call('connection_leftovers', { connection })).toMatchObject({ settled: true }),
    );
  };
  return { live, preview, apply, disconnect, undo: async (since) => apply(await preview(since)) };
}

it('sorts an app’s changes, and after its disconnect removes, reverts, brings back and lifts', async () => {
  const { live, preview, apply, disconnect } = await scene();
  const counting = graphOf(['manual'], ['counter', { name: 'runs' }]);
  const [changed, deleted] = [
    await live.build({ ...counting, name: 'Changed' }, live.person),
    await live.build({ ...counting, name: 'Deleted' }, live.person),
  ];
  await live.person('automation_run', { automation: deleted });
  await live.finished(deleted, 1);
  await live.app('automation_update', { automation: changed, ...graphOf(['manual']) });
  await live.app('automation_delete', { automation: deleted });
  const { id: touched } = await live.app('overlay_create', { title: 'Touched' });
  await live.app('widget_create', { overlay: touched, title: 'On it', settings: { type: 'text' } });
  await live.person('overlay_rename', { overlay: touched, title: 'Mine now' });
  const { url } = await live.app('overlay_create', { title: 'Made' });
  await live.person('chat_ban', { viewer: 'Troll' });
  for (const viewer of ['Ann', 'Troll']) await live.app('chat_ban', { viewer });
  await live.app('chat_send', { text: 'Hi' });
  await disconnect();

  const shown = await preview();
  const expected = [
    'bring_back automation Deleted',
    'lift ban Ann',
    'remove overlay Made',
    'revert automation Changed',
  ];
  expect([lines(shown.willUndo), lines(shown.kept), shown.cannotUndo]).toEqual([
    expected,
    ['lift ban Troll', 'remove overlay Mine now', 'remove widget On it'],
    [{ tool: 'chat_send', title: 'Send a chat message', count: 1 }],
  ]);
  expect(lines((await apply(shown)).undone)).toEqual(expected);

  expect(await live.person('automation_get', { automation: changed })).toMatchObject({
    enabled: true,
    sponsors: [],
    blocked: null,
    nodes: [{}, { type: 'counter' }],
  });
  await live.person('automation_run', { automation: deleted });
  expect(await live.finished(deleted, 1)).toMatchObject([{ steps: [{}, { detail: 'runs is 2.' }] }]);
  expect([
    (await fetch(url)).status,
    await live.list('chat_ban_list', { platform: 'practice' }),
  ]).toMatchObject([404, [{ untrusted: { name: 'Troll' } }]]);
});

it('goes from a moment, then further back, and never forward again', async () => {
  const { live, undo } = await scene();
  const { id: overlay } = await live.person('overlay_create', { title: 'First' });
  await live.app('overlay_rename', { overlay, title: 'Second' });
  advanceClock(MINUTE);
  const since = now().toISOString();
  await live.app('overlay_rename', { overlay, title: 'Third' });
  const titles = [];
  for (const from of [since, undefined, since]) {
    await undo(from);
    titles.push((await live.list('overlay_list'))[0].title);
  }
  expect(titles).toEqual(['Second', 'First', 'First']);
});

it('leaves and reports what has moved since the preview', async () => {
  const { live, preview, apply } = await scene();
  const create = async (title) => (await live.app('overlay_create', { title })).id;
  const overlay = await create('Moved');
  await create('Still');
  const shown = await preview();
  await live.person('overlay_rename', { overlay, title: 'Mine' });
  await create('New');
  const { undone, moved } = await apply(shown);
  expect([lines(undone), lines(moved)]).toEqual([
    ['remove overlay Still'],
    ['remove overlay Mine', 'remove overlay New'],
  ]);
});

it('keeps what the person has come to use, and brings nothing back over what they made instead', async () => {
  const { live, preview, apply } = await scene();
  const { id: overlay } = await live.app('overlay_create', { title: 'Rotated' });
  await live.person('overlay_url_rotate', { overlay });
  const { id: widget } = await live.app('widget_create', { title: 'Written on', settings: { type: 'text' } });
  await live.person('widget_set_value', { widget, text: 'Mine' });
  const inner = await live.build({ ...graphOf(['manual']), name: 'Inner' });
  const automation = await live.build({
    ...graphOf(['manual'], ['run_automation', { automation: inner }]),
    name: 'Called',
  });
  await live.build(graphOf(['manual'], ['run_automation', { automation }]), live.person);
  for (const [command, successor] of [
    ['hi', live.person],
    ['bye', live.app],
  ]) {
    const settings = { type: 'command', command, text: 'Hi' };
    const { id: rule } = await live.person('bot_rule_create', { name: `Old ${command}`, settings });
    await live.app('bot_rule_delete', { rule });
    await successor('bot_rule_create', { name: `New ${command}`, settings });
  }
  await live.app('chat_ban', { viewer: 'Eve' });

  const shown = await preview();
  expect(lines(shown.kept)).toEqual([
    'bring_back bot rule Old hi',
    'remove automation Called',
    'remove automation Inner',
    'remove overlay Rotated',
    'remove widget Written on',
  ]);
  await live.person('chat_ban', { viewer: 'Eve' });
  const { undone, moved } = await apply(shown);
  expect([lines(undone), lines(moved)]).toEqual([
    ['bring_back bot rule Old bye', 'remove bot rule New bye'],
    ['lift ban Eve'],
  ]);
});

it('runs with the person’s present rights', async () => {
  const { owner, channel } = await server.owner();
  const member = await server.member(owner, channel, 'administrator');
  const app = await connect(member, { channels: [channel], groups: ['overlays'] });
  const { connection } = app;
  await app.call('overlay_create', { channel, title: 'Made' });
  const { id: preview } = await member.call('undo_preview', { connection });
  await owner.call('member_set_role', { channel, member: member.id, role: 'viewer' });
  expect(await member.call('undo_apply', { connection, preview })).toMatchObject({
    undone: [],
    refused: [{ reason: expect.stringContaining('overlays:edit') }],
  });
  await expect(owner.call('undo_apply', { connection, preview })).rejects.toMatchObject({
    code: 'not_found',
  });
  expect(await owner.list('overlay_list', { channel })).toHaveLength(1);
});

describe('an extension', () => {
  it('that the app uninstalled comes back with its data, its commands and its widget’s place', async () => {
    const { live, undo } = await scene();
    const { id: extension } = await live.person('extension_install', { package: 'counter' });
    const [[{ id: widget }], { id: overlay }] = [
      await live.list('widget_list'),
      await live.person('overlay_create', { title: 'Main' }),
    ];
    await live.person('overlay_arrange', {
      overlay,
      layers: [{ widget, x: 0, y: 0, width: 100, height: 100 }],
    });
    await live.say('!setcount 6', 'Mod', 'moderator');
    await eventually(async () => expect(await live.posted()).toEqual(['Deaths: 6']));
    await live.app('extension_configure', { extension, settings: { label: 'Wins' } });
    await live.app('extension_uninstall', { extension });
    await undo();
    await live.say('!add', 'Mod', 'moderator');
    await eventually(async () => expect(await live.posted()).toEqual(['Deaths: 6', 'Deaths: 7']));
    expect(await live.list('overlay_list')).toMatchObject([{ layers: [{ widget }] }]);
  });

  it('that the app installed goes whole, or stays whole if someone has changed a part', async () => {
    const { live, undo } = await scene();
    for (const name of ['quotes', 'counter']) await live.app('extension_install', { package: name });
    await live.person('widget_update', { widget: (await live.list('widget_list'))[0].id, title: 'Mine' });
    await undo();
    expect(await live.list('extension_list')).toMatchObject([
      { package: 'counter', restorableUntil: null },
      { package: 'quotes', restorableUntil: expect.any(String) },
    ]);
    expect(await live.list('automation_list')).toHaveLength(3);
  });
});

const KINDS = [
  {
    list: 'automation_list',
    create: (name) => ['automation_create', { name, ...graphOf(['manual']) }],
    rename: (automation, name) => ['automation_update', { automation, name }],
    remove: (automation) => ['automation_delete', { automation }],
  },
  {
    list: 'overlay_list',
    create: (title) => ['overlay_create', { title }],
    rename: (overlay, title) => ['overlay_rename', { overlay, title }],
    remove: (overlay) => ['overlay_delete', { overlay }],
  },
  {
    list: 'widget_list',
    create: (title) => ['widget_create', { title, settings: { type: 'text' } }],
    rename: (widget, title) => ['widget_update', { widget, title }],
    remove: (widget) => ['widget_delete', { widget }],
  },
  {
    list: 'bot_rule_list',
    create: (name) => ['bot_rule_create', { name, settings: { type: 'command', command: name, text: 'Hi' } }],
    rename: (rule, name) => ['bot_rule_update', { rule, name }],
    remove: (rule) => ['bot_rule_delete', { rule }],
  },
];

it('over mixed edits, all is left as the person last had it, and a second undo does nothing', async () => {
  const edit = fc.record({
    byApp: fc.boolean(),
    slot: fc.nat(5),
    removes: fc.nat(4).map((number) => number === 0),
  });
  const property = fc.asyncProperty(
    fc.array(edit, { minLength: 8, maxLength: 20 }),
    fc.boolean(),
    async (edits, disconnects) => {
      const { live, undo, disconnect } = await scene();
      // The model: each thing's name as the person last left it.
      const [slots, expected] = [[], new Map()];
      for (const [index, { byApp, slot, removes }] of edits.entries()) {
        const [kind, name, id] = [KINDS[slot % KINDS.length], `n${index}`, slots[slot]];
        const result = await (byApp ? live.app : live.person)(
          ...(id ? (removes ? kind.remove(id) : kind.rename(id, name)) : kind.create(name)),
        );
        slots[slot] = id ? (removes ? undefined : id) : result.id;
        if (!byApp && id && removes) expected.delete(id);
        else if (!byApp) expected.set(slots[slot], name);
      }
      if (disconnects) await disconnect();
      expect(await undo()).toMatchObject({ moved: [], refused: [] });
      const things = (await Promise.all(KINDS.map(({ list }) => live.list(list)))).flat();
      expect(new Map(things.map(({ id, name, title }) => [id, name ?? title]))).toEqual(expected);

      const count = async () =>
        (await server.sql('SELECT count(*) FROM events WHERE channel = $1', [live.channel]))[0].count;
      const before = await count();
      expect([await undo(), await count()]).toEqual([{ undone: [], moved: [], refused: [] }, before]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 15, endOnFailure: true });
});
