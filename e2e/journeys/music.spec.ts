import { connect } from '@stagedoor/testing/assistant';
import { eventually } from '@stagedoor/testing/eventually';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { startMpd } from '../stage/mpd';
import { button, CHANNEL, openTab, personOf, setUp } from '../stage/steps';

const FILES = ['Blue "Moon" \\ (live).wav', "Café d'été.wav", 'Night Train.wav'];
let mpd;
test.afterEach(() => mpd.remove());

test('an assistant builds and plays a playlist on a real MPD, which heals after it is killed', async ({
  page,
  start,
  receiver,
}) => {
  mpd = await startMpd(FILES, 'se cret');
  const server = await start({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
  await setUp(page, server);

  await test.step('it is connected in the dashboard, once the password is right', async () => {
    await openTab(page, 'Music');
    await button(page, 'Connect MPD').click();
    await page.getByLabel('Host').fill('127.0.0.1');
    await page.getByLabel('Port').fill(String(mpd.port));
    await button(page, 'Connect').click();
    await expect(page.getByRole('dialog')).toContainText('may need a password');
    await page.getByLabel('Password', { exact: true }).fill('se cret');
    await button(page, 'Connect').click();
    await expect(page.getByText('Nothing is playing')).toBeVisible();
  });

  const person = await personOf(page, server);
  const assistant = await connect(person, {
    channels: [(await person.list('channel_list'))[0].id],
    groups: ['music_read', 'music_control'],
  });
  const call = (tool, input = {}) => assistant.call(tool, { channel: CHANNEL, ...input });
  const files = async (tool, input = {}) =>
    (await call(tool, input)).items.map(({ untrusted }) => untrusted.file ?? untrusted.name);
  const plays = (state, file) =>
    expect(call('music_now_playing')).resolves.toMatchObject({ state, track: { untrusted: { file } } });
  const playlist = 'Late "night" \\ ü';

  await eventually(async () => expect((await files('music_search')).sort()).toEqual(FILES));
  expect([
    await files('music_search', { text: '"moon" \\' }),
    await files('music_search', { text: 'CAFÉ' }),
  ]).toEqual([[FILES[0]], [FILES[1]]]);
  await call('music_queue_add', { files: [FILES[2]] });
  await call('playlist_create', { name: 'Draft' });
  await expect(call('playlist_create', { name: 'Draft' })).rejects.toMatchObject({ code: 'conflict' });
  await expect(call('music_play', { playlist: 'Draft' })).rejects.toThrow('playlist is empty');
  await call('playlist_add', { playlist: 'Draft', files: FILES });
  await call('playlist_remove', { playlist: 'Draft', position: 3 });
  await call('playlist_rename', { playlist: 'Draft', name: playlist });
  await call('music_play', { playlist });
  await plays('playing', FILES[0]);
  await call('music_skip');
  await call('music_set_volume', { volume: 40 });
  await call('music_pause');
  await plays('paused', FILES[1]);

  await test.step('no text becomes a command, and nothing outside the library is fetched', async () => {
    await expect(call('playlist_create', { name: 'a"\nclear\n"' })).rejects.toMatchObject({
      code: 'invalid_input',
    });
    await call('music_search', { text: '")\nclear\n("' });
    for (const [tool, input] of [
      ['music_queue_add', { files: [FILES[0], receiver.url('/track.mp3')] }],
      ['music_queue_add', { files: ['/'] }],
      ['playlist_add', { playlist, files: ['file:///etc/hostname'] }],
      ['playlist_add', { playlist: 'Missing', files: FILES }],
      ['music_play', { playlist: receiver.url('/list.m3u') }],
      ['playlist_get', { playlist: receiver.url('/list.m3u') }],
    ])
      await expect(call(tool, input)).rejects.toMatchObject({ code: 'not_found' });
    expect([await files('music_queue'), await files('playlist_list'), receiver.requests]).toEqual([
      FILES.slice(0, 2),
      [playlist],
      [],
    ]);
  });

  await test.step('a person does the same without an assistant', async () => {
    await expect(page.getByRole('slider', { name: 'Volume' })).toHaveAttribute('aria-valuenow', '40');
    await button(page.getByRole('group', { name: 'Now playing' }), 'Play').click();
    await button(page, 'Add tracks').click();
    await page.getByLabel('Search the library').fill('train');
    await expect(button(page, 'Add')).toHaveCount(1);
    await button(page, 'Add').click();
    await button(page, 'Close').click();
    await expect(page.getByRole('list', { name: 'Queue' }).getByRole('listitem')).toHaveCount(3);
    await expect(page.getByRole('list', { name: 'Playlists' })).toContainText(playlist);
    await inspect(page, 'music');
  });

  await test.step('the player is killed, and comes back', async () => {
    await mpd.kill();
    await expect(call('music_now_playing')).rejects.toThrow('could not be reached');
    await mpd.start();
    await call('music_play', { playlist });
    await plays('playing', FILES[0]);
    await call('playlist_delete', { playlist });
    expect(await files('playlist_list')).toEqual([]);
  });
});
