import { expect, it } from '@jest/globals';
import { graphOf, LiveChannel, useServer } from '@stagedoor/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';

const server = useServer({}, 'api');

const RAID = graphOf(
  ['event', { type: 'raid', reactToTests: true }],
  ['condition', { value: '{{amount}}', test: 'above', other: 10 }],
  ['counter', { name: 'raiders', amount: '{{amount}}' }],
  ['delay', { seconds: 30 }],
  ['chat_send', { text: 'Thanks {{user}}, that makes {{n2.value}}' }],
  ['obs', { request: 'switch_scene', scene: 'Raid' }],
);

it('shows what each node would do with a sample, and does none of it', async () => {
  const live = await LiveChannel.open(server);
  expect(
    await live.app('automation_dry_run', { ...RAID, sample: { user: 'Ann', amount: 40 } }),
  ).toMatchObject({
    starts: true,
    obstacles: [],
    steps: [
      {},
      { detail: 'It holds.' },
      {},
      { detail: 'It would wait 30 s.' },
      { wouldSend: { text: 'Thanks Ann, that makes 40' } },
      { wouldSend: { scene: 'Raid' } },
    ],
  });
  expect([
    await live.posted(),
    await live.list('automation_list'),
    await server.sql('SELECT * FROM counters'),
  ]).toEqual([[], [], []]);
});

it('says which way is not taken, what a test leaves out, and when nothing starts', async () => {
  const live = await LiveChannel.open(server);
  const last = async (sample) =>
    (await live.app('automation_dry_run', { ...RAID, sample })).steps.at(-1)?.status;
  const samples = [{ amount: 3 }, { test: true }, { test: true, show_on_stream: true }, { event: 'follow' }];
  expect(await Promise.all(samples.map(last))).toEqual(['not_reached', 'left_out', 'succeeded', undefined]);
});

it('names the node and the right that the caller lacks', async () => {
  const live = await LiveChannel.open(server, ['read', 'automations', 'events_read', 'chat_send']);
  expect((await live.app('automation_dry_run', RAID)).obstacles).toEqual([
    expect.stringMatching(/^The obs node “n5” needs .*automations:edit/),
  ]);
});

it('lists every node type with a schema that its settings meet', async () => {
  const live = await LiveChannel.open(server, ['read', 'chat_send']);
  const { items } = await live.app('automation_node_types');
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const meets = Object.fromEntries(items.map(({ type, settings }) => [type, ajv.compile(settings)]));
  expect(RAID.nodes.filter(({ type, settings }) => !meets[type](settings))).toEqual([]);
  expect(meets.delay({ seconds: 'soon' })).toBe(false);
  expect(items.filter(({ right, allowed }) => right && allowed).map(({ type }) => type)).toEqual([
    'chat_send',
  ]);
});
