import { describe, expect, it } from '@jest/globals';
import { connect, eventually, LiveChannel, useServer } from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });

const works = async (url) =>
  (await Promise.all([url, `${url}/picture`].map((one) => fetch(one)))).every(({ ok }) => ok);
const stopsWorking = (url) => eventually(async () => expect(await works(url)).toBe(false));

async function given(groups = ['read', 'overlays']) {
  const live = await LiveChannel.open(server, groups);
  const { id: overlay, url, warning } = await live.app('overlay_create', { title: 'Main' });
  const { connection } = live.assistant;
  return {
    live,
    overlay,
    url,
    warning,
    connection,
    disconnect: (input) => live.owner.call('connection_disconnect', { connection, ...input }),
  };
}

it('a URL comes with a warning, opens its one resource, and is in no list, event or table', async () => {
  const { live, overlay, url, warning } = await given();
  const widget = await live.app('widget_create', { settings: { type: 'text', text: 'Alone' } });
  const secret = url.split('/').at(-1);
  expect([warning, Buffer.from(secret, 'base64url').length]).toEqual([
    expect.stringContaining('like a password'),
    32,
  ]);
  expect((await (await fetch(`${url}/picture`)).json()).layers).toEqual([]);
  expect(await (await fetch(`${widget.url}/picture`)).json()).toMatchObject({
    alone: true,
    layers: [{ data: { text: 'Alone' } }],
  });
  expect([
    await works(url),
    await works(url.slice(0, -1)),
    (await fetch(url, { method: 'POST' })).status,
  ]).toEqual([true, false, 404]);

  const tables = ['events', 'contents', 'activity', 'overlay_urls'].map((table) =>
    server.sql(`SELECT * FROM ${table}`),
  );
  expect(JSON.stringify([await live.app('overlay_list'), await Promise.all(tables)])).not.toContain(secret);
  expect(await live.list('overlay_list')).toMatchObject([{ hasUrl: true, givenTo: ['Test Assistant'] }]);
  expect((await live.app('overlay_url', { overlay })).url).toBe(url);
});

it('only a person rotates or revokes it, and the old one stops at once', async () => {
  const { live, overlay, url } = await given();
  for (const tool of ['overlay_url_rotate', 'overlay_url_revoke'])
    await expect(live.app(tool, { overlay })).rejects.toThrow('Unknown tool');
  const { url: next } = await live.person('overlay_url_rotate', { overlay });
  expect([await works(url), await works(next), await live.list('overlay_list')]).toMatchObject([
    false,
    true,
    [{ givenTo: [] }],
  ]);
  await live.person('overlay_url_revoke', { overlay });
  expect(await works(next)).toBe(false);
});

it('with writing off, an app gets a URL that exists, and none is made', async () => {
  const { live, overlay, url, connection } = await given();
  const write = (on) => live.person('connection_set_write', { connection, write: on });
  await write(false);
  expect((await live.app('overlay_url', { overlay })).url).toBe(url);
  await live.person('overlay_url_revoke', { overlay });
  await expect(live.app('overlay_url', { overlay })).rejects.toMatchObject({ code: 'write_switch_off' });
  await write(true);
  expect(await works((await live.app('overlay_url', { overlay })).url)).toBe(true);
});

describe.each([
  ['chat', 'chat:read'],
  ['events', 'events:read'],
  ['alerts', 'events:read'],
  ['now_playing', 'music:read'],
])('the %s widget', (type, right) => {
  it(`cannot be made, added or seen without ${right}, even by a URL that the app had before`, async () => {
    const { live, overlay } = await given();
    const { id: widget } = await live.person('widget_create', { settings: { type } });
    const layers = [{ widget, x: 0, y: 0, width: 100, height: 100 }];
    await expect(live.app('widget_create', { settings: { type } })).rejects.toThrow(right);
    await expect(live.app('widget_url', { widget })).rejects.toThrow(right);
    await expect(live.app('overlay_arrange', { overlay, layers })).rejects.toThrow(right);
    await expect(live.person('overlay_arrange', { overlay, layers })).rejects.toThrow('rotate the URL first');

    await live.person('overlay_url_rotate', { overlay });
    await live.person('overlay_arrange', { overlay, layers });
    await expect(live.app('overlay_url', { overlay })).rejects.toThrow(right);
  });
});

it('an app that is put out of a channel loses its URLs there, and gains nothing by one that was left to it', async () => {
  const groups = ['read', 'overlays', 'chat_read'];
  const [first, second] = [await given(groups), await given(groups)];
  await first.live.person('channel_app_remove', { connection: first.connection });
  expect(await works(first.url)).toBe(false);
  await second.live.person('channel_app_remove', { connection: second.connection, rotateUrls: false });
  await expect(
    second.live.person('widget_create', { overlay: second.overlay, settings: { type: 'chat' } }),
  ).rejects.toThrow('rotate the URL first');
});

describe('when a connection ends', () => {
  it('by a new consent, the new one has its URLs to answer for', async () => {
    const { live, url, connection } = await given();
    await live.assistant.app.authorize(live.owner, {
      groups: ['read'],
      channels: [{ id: live.channel, write: false }],
      replace: [connection],
    });
    const [{ id: heir }] = await live.owner.list('connection_list');
    await live.owner.call('connection_disconnect', { connection: heir, rotateUrls: true });
    expect(await works(url)).toBe(false);
  });

  it('Disconnect rotates its URLs if asked, and nobody else’s', async () => {
    const { live, url, connection, disconnect } = await given();
    const theirs = await live.person('overlay_create', { title: 'Other' });
    expect(await live.owner.list('connection_leftovers', { connection })).toMatchObject([
      { kind: 'overlay-url', name: 'Main', state: 'standing' },
    ]);
    await disconnect({ rotateUrls: true });
    expect([await works(url), await works(theirs.url)]).toEqual([false, true]);
  });

  it('the notice of another ending offers to', async () => {
    const { live, overlay, url, connection } = await given();
    await fetch(`${server.url}/revoke`, {
      method: 'POST',
      body: new URLSearchParams({
        token: live.assistant.tokens.refresh_token,
        client_id: live.assistant.app.id,
      }),
    });
    await eventually(async () =>
      expect((await live.owner.list('notice_list'))[0].text).toContain('It can still see “Main”'),
    );
    expect(await works(url)).toBe(true);
    await live.owner.call('connection_clear', { connection, ids: [overlay] });
    expect(await works(url)).toBe(false);
  });

  it('“This wasn’t me” rotates them outright, even after a disconnect that left them', async () => {
    const { live, url, connection, disconnect } = await given();
    await disconnect();
    await eventually(async () =>
      expect(await live.owner.call('connection_leftovers', { connection })).toMatchObject({ settled: true }),
    );
    expect(await works(url)).toBe(true);
    await live.owner.call('connection_disown', { connection });
    await stopsWorking(url);
  });

  it('an admin’s block rotates them outright, and says so', async () => {
    const { live, url } = await given();
    const bystander = await connect(live.owner, { channels: [live.channel], groups: ['overlays'] });
    const kept = await bystander.call('overlay_create', { channel: live.channel, title: 'Kept' });
    await (await server.admin()).call('admin_app_block', { app: live.assistant.app.id, blocked: true });
    await stopsWorking(url);
    await eventually(async () =>
      expect((await live.owner.list('notice_list'))[0].text).toContain('“Main” no longer work'),
    );
    expect(await works(kept.url)).toBe(true);
  });
});

it('a URL goes with its overlay, and with its channel', async () => {
  const { live, overlay, url } = await given();
  const widget = await live.app('widget_create', { settings: { type: 'text', text: 'Erase me' } });
  await live.app('overlay_delete', { overlay });
  expect(await works(url)).toBe(false);
  await live.owner.confirm();
  await live.person('channel_delete');
  await stopsWorking(widget.url);
  expect(JSON.stringify(await server.sql('SELECT fields FROM contents'))).not.toContain('Erase me');
});
