import { describe, expect, it } from '@jest/globals';
import { Jobs } from '@stagedoor/journal';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, eventually, graphOf, LiveChannel, Receiver, useServer } from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });

async function installed(name, settings) {
  const live = await LiveChannel.open(server);
  const { id: extension } = await live.app('extension_install', { package: name, settings });
  const idle = () =>
    eventually(async () =>
      expect(await server.sql(`SELECT id FROM runs WHERE status = 'running'`)).toEqual([]),
    );
  /** What Stagedoor answers to a message. */
  const answer = async (...message) => {
    const before = (await live.posted()).length;
    await live.say(...message);
    await idle();
    return (await live.posted()).slice(before).join();
  };
  const shown = async () =>
    (await live.person('widget_preview', { widget: (await live.list('widget_list'))[0].id })).layers[0].data
      .text;
  return { live, extension, idle, answer, shown, mod: (text) => answer(text, 'Mod', 'moderator') };
}

describe('the shipped', () => {
  it('quotes are added and deleted by moderators, and told to anyone', async () => {
    const { live, extension, answer, mod } = await installed('quotes');
    expect([
      await answer('!addquote Mine'),
      await mod('!addquote One {{user}}'),
      await mod('!addquote Two'),
    ]).toEqual(['', 'That is quote 1.', 'That is quote 2.']);
    expect([await answer('!quote #1'), await answer('!quote 2')]).toEqual(['Quote 1: One {{user}}', '']);
    expect([await mod('!delquote'), await mod('!delquote 1')]).toEqual([
      expect.stringContaining('the number of a quote'),
      'Quote 1 is deleted.',
    ]);
    expect((await live.app('extension_read_list', { extension, list: 'quotes' })).items).toEqual([
      { number: 2, untrusted: { text: 'Two' } },
    ]);
  });

  it('counter counts in chat and in its widget, follows its settings, and is reset by a person', async () => {
    const { live, extension, idle, mod, shown } = await installed('counter', { label: 'Wins' });
    expect([
      await mod('!setcount 41'),
      await mod('!add'),
      await mod('!setcount lots'),
      await shown(),
    ]).toEqual(['Wins: 41', 'Wins: 42', '', 'Wins: 42']);
    await live.app('extension_configure', { extension, settings: { add: '!win' } });
    expect([await mod('!add'), await mod('!win')]).toEqual(['', 'Wins: 43']);
    await live.person('extension_run', { extension, function: 'reset' });
    await idle();
    expect([await shown(), await live.list('extension_runs', { extension })]).toMatchObject([
      'Wins: 0',
      [{ status: 'succeeded' }],
    ]);
  });

  it('giveaway takes each viewer once while it is open, and draws each at most once', async () => {
    const { answer, mod } = await installed('giveaway', { prize: 'a mug' });
    await answer('!enter', 'Early');
    expect(await mod('!giveaway')).toBe('Type !enter to win a mug!');
    for (const viewer of ['Ann', 'Bo', 'ann']) await answer('!enter', viewer);
    const first = await mod('!draw');
    await answer('!enter', 'Late');
    expect([[first, await mod('!draw')].sort(), await mod('!draw')]).toEqual([
      ['Ann wins a mug!', 'Bo wins a mug!'],
      'Nobody is left to draw.',
    ]);
  });
});

describe('an app', () => {
  it('cannot give an extension a right that it lacks, or install one whose feature is off', async () => {
    const poor = await LiveChannel.open(server, ['read', 'extensions', 'automations', 'chat_read']);
    await expect(poor.app('extension_install', { package: 'quotes' })).rejects.toThrow(
      /“Quotes” needs .*chat:send/,
    );
    const { id: extension } = await poor.person('extension_install', { package: 'quotes' });
    await expect(
      poor.app('extension_configure', { extension, settings: { level: 'viewer' } }),
    ).rejects.toThrow('chat:send');

    const live = await LiveChannel.open(server);
    await live.person('feature_set', { feature: 'feature:widgets', on: false });
    await expect(live.app('extension_install', { package: 'counter' })).rejects.toMatchObject({
      code: 'feature_off',
    });
    expect([await live.list('extension_list'), await live.list('automation_list')]).toEqual([[], []]);
  });

  it('cannot run a server function, directly or through an automation', async () => {
    const { live, extension } = await installed('counter');
    const graph = graphOf(['manual'], ['extension_function', { extension, function: 'add' }]);
    await expect(live.app('extension_run', { extension, function: 'add' })).rejects.toThrow('Unknown tool');
    await expect(live.build(graph)).rejects.toThrow('No app can be');
    const automation = await live.build(graph, live.person);
    await expect(live.app('automation_run', { automation })).rejects.toThrow('extensions:run');
    await expect(live.app('automation_run', { automation: extension })).rejects.toMatchObject({
      code: 'not_found',
    });

    const [{ id: command }] = (await live.list('automation_list')).filter((one) => one.extension);
    await expect(live.app('automation_run', { automation: command })).rejects.toThrow('extensions:run');
    await expect(
      live.build(graphOf(['manual'], ['run_automation', { automation: command }])),
    ).rejects.toThrow('extensions:run');

    await live.person('automation_run', { automation });
    await eventually(async () =>
      expect(await live.list('extension_list')).toMatchObject([{ data: [{ value: 1 }] }]),
    );
  });

  it('cannot rewrite an extension’s automations, install it twice, or set what it does not take', async () => {
    const { live, extension } = await installed('quotes');
    const [{ id: automation }] = await live.list('automation_list');
    await expect(live.app('automation_update', { automation, ...graphOf(['manual']) })).rejects.toThrow(
      'part of an extension',
    );
    await expect(live.app('extension_install', { package: 'quotes' })).rejects.toThrow(
      'installed in this channel already',
    );
    await expect(live.app('extension_configure', { extension, settings: { cooldown: 0 } })).rejects.toThrow(
      'settings: cooldown',
    );
    await expect(live.app('extension_configure', { extension, settings: { colour: 'red' } })).rejects.toThrow(
      'colour',
    );
    expect(await live.list('automation_list')).toHaveLength(3);
  });
});

describe('the admin’s catalogue', () => {
  const manifest = {
    id: 'hello',
    version: '1',
    title: 'Hello',
    summary: 'Says hello.',
    rights: ['automations:execute', 'chat:read', 'chat:send'],
    commands: [
      {
        name: 'hello',
        title: '!hello',
        command: 'hello',
        nodes: [{ id: 'say', type: 'chat_send', settings: { text: 'Hello' } }],
      },
    ],
  };
  const withNode = (type, settings) => ({
    commands: [{ ...manifest.commands[0], nodes: [{ id: 'x', type, settings }] }],
  });

  it.each([
    ['needs chat:ban, which is not declared', withNode('chat_ban', {})],
    ['not declared under data', withNode('counter', { name: 'n' })],
    ['{{settings.text}} is not declared', withNode('chat_send', { text: '{{settings.text}}' })],
    ['cannot have', withNode('run_automation', { automation: 'a' })],
    ['must be one of timer', withNode('script', { code: '1' })],
    ['The widget w: settings', { widgets: [{ name: 'w', title: 'W', settings: { type: 'html' } }] }],
    ['ships with Stagedoor', { id: 'quotes' }],
  ])('refuses a manifest with “%s”', async (cause, flaw) => {
    await expect(
      (await server.admin()).call('admin_extension_save', { manifest: { ...manifest, ...flaw } }),
    ).rejects.toThrow(cause);
  });

  it('upgrades an extension in place, and holds a function’s webhook while its address is a gone app’s', async () => {
    const [admin, live] = [await server.admin(), await LiveChannel.open(server)];
    const receiver = await Receiver.start();
    const version = (number, choices, more) =>
      admin.call('admin_extension_save', {
        manifest: {
          ...manifest,
          id: 'moody',
          version: number,
          rights: [...manifest.rights, 'widgets:edit', 'automations:edit'],
          settings: [
            { name: 'mood', title: 'Mood', type: 'choice', choices, default: 'calm' },
            { name: 'to', title: 'To', type: 'text', default: receiver.url() },
          ],
          widgets: [{ name: 'w', title: 'W', settings: { type: 'text' } }],
          functions: [
            {
              name: 'ping',
              title: 'Ping',
              nodes: [{ id: 'hook', type: 'webhook', settings: { url: '{{settings.to}}' } }],
            },
          ],
          ...more,
        },
      });
    await version('1', ['calm', 'wild']);
    await admin.call('admin_extension_set', { package: 'moody', published: true });
    const { id: extension } = await live.app('extension_install', {
      package: 'moody',
      settings: { mood: 'wild' },
    });
    await version('2', ['calm'], { commands: [] });
    const [{ widgets, upgrade }] = await live.list('extension_list');
    await live.person('extension_upgrade', { extension });
    expect([upgrade, await live.list('extension_list'), await live.list('automation_list')]).toMatchObject([
      '2',
      [{ version: '2', upgrade: null, widgets, settings: { mood: 'calm' } }],
      [],
    ]);

    await live.owner.call('connection_disconnect', { connection: live.assistant.connection });
    const ping = () => live.person('extension_run', { extension, function: 'ping' });
    await expect(ping()).rejects.toThrow('Look them over');
    await live.person('extension_configure', { extension, settings: {} });
    await ping();
    await eventually(() => expect(receiver.requests).toHaveLength(1));
    await receiver.close();
  });

  it('offers an extension once it is published, and to the channels that hold its licence', async () => {
    const [admin, live] = [await server.admin(), await LiveChannel.open(server)];
    const install = () => live.app('extension_install', { package: 'hello' });
    await admin.call('admin_extension_save', { manifest });
    await expect(install()).rejects.toMatchObject({ code: 'not_found' });
    expect(JSON.stringify(await live.app('extension_catalogue'))).not.toContain('"hello"');
    await admin.call('admin_extension_set', { package: 'hello', published: true, needsLicence: true });
    await expect(install()).rejects.toMatchObject({ code: 'licence_required' });

    const licence = (held) =>
      admin.call('admin_licence_set', { package: 'hello', channel: live.channel, held });
    await licence(true);
    const { id: extension } = await install();
    await live.app('extension_uninstall', { extension });
    await licence(false);
    await expect(live.app('extension_restore', { extension })).rejects.toMatchObject({
      code: 'licence_required',
    });
  });
});

describe('at a disconnect', () => {
  it('an extension stays by default, and its commands stop with the app', async () => {
    const { live, mod } = await installed('quotes');
    const { connection } = live.assistant;
    await live.owner.call('connection_disconnect', { connection });
    expect(await mod('!addquote One')).toBe('');
    await eventually(async () =>
      expect(
        (await live.owner.list('connection_leftovers', { connection })).map(({ state }) => state).sort(),
      ).toEqual(['standing', 'stopped', 'stopped', 'stopped']),
    );
    await live.owner.call('connection_adopt', { connection });
    expect(await mod('!addquote One')).toBe('That is quote 1.');
  });

  it('an extension is uninstalled if asked, can be restored for 30 days, and is then erased', async () => {
    const { live, extension, mod } = await installed('counter', { label: 'Wins' });
    await mod('!add');
    await live.owner.call('connection_disconnect', {
      connection: live.assistant.connection,
      uninstallExtensions: true,
      switchOffAutomations: false,
    });
    expect([await live.list('automation_list'), await live.list('widget_list')]).toEqual([[], []]);

    const after = async (days) => {
      advanceClock(days * DAY);
      await live.owner.signIn();
      await server.get(Jobs).handlers.get('extensions-erase')();
    };
    await after(29);
    await live.person('extension_restore', { extension });
    expect(await mod('!add')).toBe('Wins: 2');

    await live.person('extension_uninstall', { extension });
    await after(30);
    await expect(live.person('extension_restore', { extension })).rejects.toThrow('last 30 days');
    expect([
      await live.list('extension_list'),
      await server.sql('SELECT * FROM counters WHERE scope = $1', [extension]),
    ]).toEqual([[], []]);
  });
});
