import { describe, expect, it } from '@jest/globals';
import { SECOND } from '@stagedoor/kernel';
import {
  advanceClock,
  discPng,
  eventually,
  graphOf,
  LiveChannel,
  silentWav,
  useServer,
} from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });

async function shown(settings, live = undefined) {
  live ??= await LiveChannel.open(server);
  const { id: widget, url } = await live.app('widget_create', { settings });
  const picture = async () => (await fetch(`${url}/picture`)).json();
  return {
    live,
    widget,
    url,
    picture,
    data: async () => (await picture()).layers[0].data,
    set: (value) => live.app('widget_set_value', { widget, ...value }),
  };
}

it('a chat box drops what is deleted or by a viewer who is timed out, and shows neither commands nor tests', async () => {
  const { live, data } = await shown({ type: 'chat' });
  const lines = async () => (await data()).messages.map(({ text }) => text);
  const message = await live.say('Delete me');
  for (const line of [['<b>Hi</b>'], ['!command'], ['Rude', 'Troll']]) await live.say(...line);
  await live.person('chat_send', { text: '[Test] Thanks' });
  advanceClock(2 * SECOND);
  expect(await lines()).toEqual(['Delete me', '<b>Hi</b>', 'Rude']);
  await live.app('chat_delete', { message });
  await live.app('chat_timeout', { viewer: 'Troll', seconds: 1 });
  expect(await lines()).toEqual(['<b>Hi</b>']);
  await live.person('feature_set', { feature: 'feature:chat', on: false });
  expect(await data()).toEqual({});
});

it('a test reaches the event list, the alerts and a goal bar only with show_on_stream, and each effect names its run', async () => {
  const events = await shown({ type: 'events' });
  const { live } = events;
  const [alerts, goal] = [
    await shown({ type: 'alerts' }, live),
    await shown({ type: 'goal', start: 5 }, live),
  ];
  const automation = await live.build(
    graphOf(
      ['event', { type: 'raid', reactToTests: true }],
      ['alert', { title: '{{user}} raids' }],
      ['widget_update', { widget: goal.widget, action: 'add', amount: '{{amount}}' }],
    ),
  );
  const all = () => Promise.all([events, alerts, goal].map(({ data }) => data()));

  await live.app('event_test', { type: 'raid' });
  await live.finished(automation, 1);
  expect(await all()).toEqual([{ events: [] }, { alerts: [] }, { progress: 5 }]);
  await live.app('event_test', { type: 'raid', show_on_stream: true });
  const [{ id: run }] = await live.finished(automation, 2);
  expect(await all()).toMatchObject([
    { events: [{ type: 'raid' }] },
    { alerts: [{ title: 'TestViewer raids' }] },
    { progress: 30 },
  ]);
  const origin = { actor: { automation, run }, connection: live.assistant.connection };
  expect(
    await server.sql(
      `SELECT * FROM activity WHERE type = 'EffectStarted' AND actor ->> 'run' = $1 ORDER BY seq`,
      [run],
    ),
  ).toMatchObject([
    { data: { tool: 'alert_show' }, ...origin },
    { data: { tool: 'widget_set_value' }, ...origin },
  ]);
});

it('a goal bar loses nothing that is added at once, and keeps its progress until its start is changed', async () => {
  const { live, widget, data, set } = await shown({ type: 'goal' });
  await Promise.all(Array.from({ length: 10 }, () => set({ add: 0.1 })));
  await live.app('widget_update', { widget, settings: { label: 'Followers' } });
  expect(await data()).toEqual({ progress: 1 });
  await live.app('widget_update', { widget, settings: { start: 7, label: null } });
  expect([await data(), await live.list('widget_list')]).toMatchObject([
    { progress: 7 },
    [{ settings: { label: 'Goal' } }],
  ]);
  await expect(set({ text: 'Hi' })).rejects.toThrow('takes set or add');
  await expect(live.app('widget_update', { widget, settings: { type: 'chat' } })).rejects.toThrow(
    'cannot change',
  );
});

it('a text keeps its lines, shows what was set, and goes back when its words are saved again', async () => {
  const { live, widget, data, set } = await shown({ type: 'text', text: 'Welcome', color: 'FF0000' });
  await set({ text: 'BRB\r\nsoon' });
  expect(await live.list('widget_list')).toMatchObject([
    { settings: { color: '#ff0000' }, untrusted: { value: 'BRB\nsoon' } },
  ]);
  await live.app('widget_update', { widget, settings: { text: 'Welcome' } });
  expect(await data()).toEqual({ text: 'Welcome' });
});

it('a countdown gains seconds from its end or, once that has passed, from now', async () => {
  const { picture, set } = await shown({ type: 'countdown', until: '2001-01-01T00:00+01:00' });
  const minutesAfter = async (value) => {
    await set(value);
    const { at, layers } = await picture();
    return Math.round((Date.parse(layers[0].data.endsAt) - Date.parse(at)) / 60_000);
  };
  expect([
    await minutesAfter({ add: 600 }),
    await minutesAfter({ add: 600 }),
    await minutesAfter({ set: 300 }),
  ]).toEqual([10, 20, 5]);
});

it('an overlay has its widgets in order, within the page, and loses one that is deleted', async () => {
  const live = await LiveChannel.open(server);
  const { id: overlay, url } = await live.app('overlay_create', { title: 'Main' });
  const add = async (text, box) =>
    (await live.app('widget_create', { overlay, box, settings: { type: 'text', text } })).id;
  const texts = async () =>
    (await (await fetch(`${url}/picture`)).json()).layers.map(({ data }) => data.text);
  const back = await add('Back');
  await add('Front');
  await expect(add('Outside', { x: 1900, y: 0, width: 100, height: 100 })).rejects.toThrow(
    'within 1920×1080',
  );
  const foreign = (await shown({ type: 'text' })).widget;
  await expect(
    live.app('overlay_arrange', {
      overlay,
      layers: [{ widget: foreign, x: 0, y: 0, width: 50, height: 50 }],
    }),
  ).rejects.toMatchObject({ code: 'not_found' });
  await expect(live.app('overlay_arrange', { overlay, layers: [], before: [] })).rejects.toThrow(
    'changed the overlay meanwhile',
  );
  expect(await texts()).toEqual(['Back', 'Front']);
  await live.app('widget_delete', { widget: back });
  expect(await texts()).toEqual(['Front']);
});

describe('an upload', () => {
  const upload = async (live, bytes, name = 'file.png') =>
    (await live.person('media_upload', { name, base64: Buffer.from(bytes).toString('base64') })).id;

  it('is served as what its bytes are, by a URL that shows it and no other', async () => {
    const live = await LiveChannel.open(server);
    const [image, sound] = [await upload(live, discPng(), 'disc.jpg'), await upload(live, silentWav(1))];
    const [picture, alerts] = [
      await shown({ type: 'image', image }, live),
      await shown({ type: 'alerts' }, live),
    ];
    const served = await fetch(`${picture.url}/media/${image}`);
    expect([
      served.headers.get('content-type'),
      discPng().equals(Buffer.from(await served.arrayBuffer())),
    ]).toEqual(['image/png', true]);

    const statuses = () =>
      Promise.all([picture, alerts].map(async ({ url }) => (await fetch(`${url}/media/${sound}`)).status));
    expect(await statuses()).toEqual([404, 404]);
    await live.app('alert_show', { title: 'Hi', sound });
    await eventually(async () => expect(await statuses()).toEqual([404, 200]));

    await expect(live.person('media_delete', { media: image })).rejects.toThrow('“Image” uses it');
    await expect(shown({ type: 'image', image: sound }, live)).rejects.toThrow('no such image');
    await expect(shown({ type: 'image', image })).rejects.toThrow('no such image');
  });

  it.each([
    ['is empty', ''],
    [
      'of no type that can be used',
      '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
    ],
    ['of the type PDF', '%PDF-1.7 and more'],
    ['over the limit of 7 MB', Buffer.alloc(7 * 2 ** 20 + 1)],
  ])('is refused if it %s', async (cause, bytes) => {
    await expect(upload(await LiveChannel.open(server, ['read']), bytes)).rejects.toThrow(cause);
  });
});
