import { pause } from '@stagedoor/testing/eventually';
import { graphOf } from '@stagedoor/testing/graphs';
import { silentWav } from '@stagedoor/testing/media';
import { Person } from '@stagedoor/testing/person';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { ircInput, IrcViewer, startIrc } from '../stage/irc';
import { OBS_PASSWORD, startObs } from '../stage/obs';
import { SdkAssistant } from '../stage/sdk-assistant';
import {
  answer,
  button,
  CHANNEL,
  checkbox,
  confirmWith,
  openPage,
  openTab,
  personOf,
  setUp,
} from '../stage/steps';

let irc, obs;
test.beforeAll(async () => {
  [irc, obs] = [await startIrc(), await startObs()];
  await obs.client.call('CreateScene', { sceneName: 'Raid' });
});
test.afterAll(() => Promise.all([irc.remove(), obs.remove()]));

const scene = async () => (await obs.client.call('GetCurrentProgramScene')).currentProgramSceneName;

const RAID = graphOf(
  ['event', { type: 'raid', reactToTests: true }],
  ['chat_send', { text: 'Thank you for the raid, {{user}}!' }],
  ['alert', { title: '{{user}} is raiding', text: '<b>{{amount}}</b> viewers' }],
  ['obs', { request: 'switch_scene', scene: 'Raid' }],
);

test('an assistant builds a raid automation and an overlay, and a disconnect takes it all back', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  const assistant = new SdkAssistant(await setUp(page, server), receiver.url('/callback'));
  const person = await personOf(page, server);
  const channel = CHANNEL;
  const tool = (name, input = {}) => assistant.call(name, { channel, ...input });
  await person.call('platform_connect_irc', { channel, ...ircInput(irc) });
  await person.call('media_upload', {
    channel,
    name: 'fanfare.wav',
    base64: silentWav(5).toString('base64'),
  });
  const viewer = await IrcViewer.join(irc, 'viewer');
  const stream = await page.context().newPage();
  await stream.setViewportSize({ width: 1920, height: 1080 });

  await test.step('the owner connects OBS', async () => {
    await openTab(page, 'Automations');
    await button(page, 'Connect OBS').click();
    await page.getByLabel('Host').fill('127.0.0.1');
    await page.getByLabel('Port').fill(String(obs.port));
    for (const password of ['a guess', OBS_PASSWORD]) {
      await page.getByLabel('Password', { exact: true }).fill(password);
      await button(page, 'Connect').click();
      if (password !== OBS_PASSWORD)
        await expect(page.getByText('OBS did not accept the password.')).toBeVisible();
    }
    await expect(page.getByRole('list', { name: 'Programs' })).toContainText('Set up');
  });

  await test.step('the assistant is let in', async () => {
    await page.goto(await assistant.knock());
    for (const group of [
      'Read chat',
      'Read events',
      'Send chat',
      'Edit overlays',
      'Fire test events',
      'Full control of automations',
      'Install extensions',
    ])
      await checkbox(page, group).check();
    await assistant.enter(await answer(page, 'Allow', confirmWith));
  });

  const automation = await test.step('it builds the overlay and the automation', async () => {
    const { id: overlay, url } = await tool('overlay_create', { title: 'Main overlay' });
    const [{ id: sound }] = (await tool('media_list')).items;
    for (const settings of [{ type: 'alerts', sound }, { type: 'chat' }, { type: 'events' }])
      await tool('widget_create', { overlay, settings });
    await stream.goto(url);
    expect((await tool('remote_names', { remote: 'obs' })).untrusted.scenes).toContain('Raid');
    expect(await tool('automation_dry_run', RAID)).toMatchObject({ starts: true, obstacles: [] });
    await tool('extension_install', { package: 'quotes' });
    return (await tool('automation_create', { name: 'Thank raiders', ...RAID })).id;
  });
  const runs = async () =>
    (await person.list('automation_runs', { channel, automation })).map(({ status }) => status);

  await test.step('a test raid posts in IRC and changes nothing on stream', async () => {
    await tool('event_test', { type: 'raid' });
    await viewer.hears(/:\[Test\] Thank you for the raid, TestViewer!$/);
    await expect.poll(runs).toEqual(['succeeded']);
    // A chat box has its lines in order, so by this one the test's would be there.
    viewer.say('<img src=x onerror=alert(1)>');
    await expect(stream.locator('main')).toHaveText('viewer <img src=x onerror=alert(1)>');
    expect(await scene()).toBe('Scene');
  });

  await test.step('with show_on_stream the alert shows and sounds, and OBS changes scene', async () => {
    await tool('event_test', { type: 'raid', show_on_stream: true });
    await expect(stream.getByRole('alert')).toHaveText('TestViewer is raiding<b>25</b> viewers');
    await expect
      .poll(() => stream.locator('audio').evaluate((audio) => audio.currentTime))
      .toBeGreaterThan(0);
    await expect.poll(scene).toBe('Raid');
    await expect.poll(runs).toEqual(['succeeded', 'succeeded']);
    await viewer.hears(/\[Test\] Thank you/);
    await obs.client.call('SetCurrentProgramScene', { sceneName: 'Scene' });
  });

  await test.step('Disconnect shows all that the app left', async () => {
    await page.goto(server.url);
    await openPage(page, 'AI & MCP');
    await button(page, 'Disconnect').click();
    const dialog = page.getByRole('dialog');
    const ticked = (name) => dialog.getByRole('group', { name }).getByRole('checkbox', { checked: true });
    await expect(ticked('Automations to switch off')).toHaveCount(4);
    await expect(ticked('URLs to rotate')).toHaveCount(4);
    await expect(checkbox(dialog, 'Quotes')).not.toBeChecked();
    await inspect(page, 'left-behind');
    await button(dialog, 'Disconnect').click();
    for (const fate of [/Thank raiders.*Switched off/, /Main overlay.*No longer works/, /^Quotes.*Installed/])
      await expect(dialog.getByRole('listitem').filter({ hasText: fate })).toHaveCount(1);
    await expect(stream.locator('main')).toHaveCount(0);
  });

  await test.step('after that a raid does nothing', async () => {
    const [{ id: overlay }] = await person.list('overlay_list', { channel });
    await stream.goto((await person.call('overlay_url', { channel, overlay })).url);
    await expect(stream.locator('main')).toContainText('viewer');
    await person.call('event_test', { channel, type: 'raid', amount: 99, show_on_stream: true });
    await expect(stream.locator('main')).toContainText('99 viewers');
    await pause(2000);
    await expect(stream.getByRole('alert')).toHaveCount(0);
    expect([await runs(), await scene(), viewer.lines.filter((line) => line.includes('Thank you'))]).toEqual([
      ['succeeded', 'succeeded'],
      'Scene',
      [],
    ]);
  });
  await stream.close();
});

test('each request on the fixed list works on a real OBS, and a failure is said in words', async ({
  start,
}) => {
  const person = await Person.setUp((await start()).setupLink);
  const channel = await person.createChannel();
  await person.call('remote_connect', {
    channel,
    remote: 'obs',
    host: 'localhost',
    port: obs.port,
    password: OBS_PASSWORD,
  });
  const call = (name, data) => obs.client.call(name, data);
  const { sceneItemId } = await call('CreateInput', {
    sceneName: 'Raid',
    inputName: 'Banner',
    inputKind: 'text_ft2_source_v2',
  });
  await call('CreateInput', { sceneName: 'Raid', inputName: 'Tune', inputKind: 'ffmpeg_source' });
  await call('CreateSourceFilter', {
    sourceName: 'Banner',
    filterName: 'Tint',
    filterKind: 'color_filter_v2',
  });

  const outcome = async (...requests) => {
    const { id: automation } = await person.call('automation_create', {
      channel,
      name: 'OBS',
      ...graphOf(['manual'], ...requests.map((settings) => ['obs', settings])),
    });
    await person.call('automation_run', { channel, automation });
    const latest = async () => (await person.list('automation_runs', { channel, automation }))[0];
    await expect.poll(async () => (await latest()).status).not.toBe('running');
    return (await latest()).reason;
  };
  const [item, filter] = [
    { scene: 'Raid', source: 'Banner' },
    { source: 'Banner', filter: 'Tint' },
  ];
  for (const [on, showing, muting, filtering] of [
    [false, 'hide_source', 'mute', 'disable_filter'],
    [true, 'show_source', 'unmute', 'enable_filter'],
  ]) {
    expect(
      await outcome(
        { request: showing, ...item },
        { request: muting, source: 'Tune' },
        { request: filtering, ...filter },
        { request: 'set_text', source: 'Banner', text: `{{channel}} ${on}` },
      ),
    ).toBeNull();
    expect([
      await call('GetSceneItemEnabled', { sceneName: 'Raid', sceneItemId }),
      await call('GetInputMute', { inputName: 'Tune' }),
      await call('GetSourceFilter', { sourceName: 'Banner', filterName: 'Tint' }),
      await call('GetInputSettings', { inputName: 'Banner' }),
    ]).toMatchObject([
      { sceneItemEnabled: on },
      { inputMuted: !on },
      { filterEnabled: on },
      { inputSettings: { text: `Night Owls ${on}` } },
    ]);
  }
  expect(await outcome({ request: 'switch_scene', scene: 'Nowhere' })).toContain(
    'no scene, source or filter of that name',
  );
  expect(await outcome({ request: 'save_replay' })).toContain('as it is set up');
});
