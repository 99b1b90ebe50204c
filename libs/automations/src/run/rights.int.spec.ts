import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { rightsOf } from '@stagedoor/kernel';
import { connect, eventually, graphOf, Receiver, Upstream, useServer, withSource } from '@stagedoor/testing';
import fc from 'fast-check';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
let receiver, upstream;
beforeAll(async () => {
  [receiver, upstream] = [await Receiver.start(), await Upstream.start()];
});
afterAll(() => Promise.all([receiver.close(), upstream.stop()]));

// Written out here, and not read from the declarations that are under test.
const EFFECTS = {
  chat_send: 'chat:send',
  chat_timeout: 'chat:timeout',
  chat_ban: 'chat:ban',
  alert_show: 'overlays:edit',
  widget_set_value: 'widgets:edit',
  music_skip: 'music:control',
  webhook_send: 'automations:edit',
  obs_request: 'automations:edit',
  streamerbot_run: 'automations:edit',
  prop_echo: 'sources:write',
  automation_start: 'automations:execute',
  extension_run: 'extensions:run',
};

const GROUPS = ['chat_send', 'moderation', 'overlays', 'music_control', 'sources_write', 'automations_admin'];

/** Each node hangs on the trigger or on an earlier node. */
function shaped(picks, palette) {
  const { nodes } = graphOf(['manual'], ...picks.map(([kind]) => palette[kind % palette.length]));
  return {
    nodes,
    edges: picks.map(([, parent], index) => ({ from: `n${parent % (index + 1)}`, to: `n${index + 1}` })),
  };
}

it('no graph has an effect beyond its sponsor’s rights, whoever wrote its nodes and whatever it starts', async () => {
  const { owner, channel, which } = await withSource(server, upstream.url, { namespace: 'prop' });
  const person = (operation, input) => owner.call(operation, { channel, ...input });
  const { id: widget } = await person('widget_create', { settings: { type: 'goal' } });
  await person('widget_create', { settings: { type: 'alerts' } });
  const { id: extension } = await person('extension_install', { package: 'counter' });
  const palette = [
    ['chat_send', { text: 'Hi' }],
    ['chat_timeout', { viewer: 'Ann' }],
    ['chat_ban', { viewer: 'Bo' }],
    ['alert', { title: 'Hi' }],
    ['widget_update', { widget, action: 'add', amount: 1 }],
    ['music', { action: 'skip' }],
    ['webhook', { url: receiver.url() }],
    ['obs', { request: 'save_replay' }],
    ['streamerbot', { action: 'Confetti' }],
    ['source_tool', { tool: 'prop_echo' }],
    ['extension_function', { extension, function: 'add' }],
    ['counter', { name: 'runs' }],
  ];
  const picks = fc.array(fc.tuple(fc.nat(99), fc.oneof(fc.constant(0), fc.nat(9))), {
    minLength: 4,
    maxLength: 10,
  });
  const seen = new Set();

  const property = fc.asyncProperty(fc.subarray(GROUPS), picks, picks, async (granted, outer, inner) => {
    const groups = ['read', 'automations', ...granted];
    const app = await connect(owner, { channels: [channel], groups, sources: [which.source] });
    const create = async (caller, graph) =>
      (await caller.call('automation_create', { channel, name: 'Random', ...graph })).id;
    const starts = (automation) => ['run_automation', { automation }];
    // Two steps away, as saving looks only one ahead. The person's nodes go into the app's own automation too.
    const far = await create(owner, shaped(inner, palette));
    const near = await create(owner, graphOf(['manual'], starts(far)));
    const automation = await create(app, graphOf(['manual']));
    const graph = shaped(outer, palette);
    graph.nodes.push({ id: 'near', type: 'run_automation', settings: { automation: near } });
    await person('automation_update', {
      automation,
      nodes: graph.nodes,
      edges: [...graph.edges, { from: 'n0', to: 'near' }],
    });
    await person('automation_run', { automation });
    await eventually(async () =>
      expect(await server.sql(`SELECT id FROM runs WHERE status = 'running'`)).toEqual([]),
    );

    const effects = await server
      .sql(`DELETE FROM activity WHERE type = 'EffectStarted' RETURNING data ->> 'tool' AS tool, connection`)
      .then(([rows]) => rows);
    expect(
      effects.filter(
        ({ tool, connection }) => connection !== app.connection || !rightsOf(groups).includes(EFFECTS[tool]),
      ),
    ).toEqual([]);
    for (const { tool } of effects) seen.add(tool);
  });
  await fc.assert(property, { seed: 6, numRuns: 25, endOnFailure: true });

  // Or it would hold only because nothing ever acted.
  expect(Object.keys(EFFECTS).filter((tool) => !seen.has(tool))).toEqual(['extension_run']);
});
