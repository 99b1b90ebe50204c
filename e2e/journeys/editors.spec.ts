import { discPng } from '@stagedoor/testing/media';
import { Person } from '@stagedoor/testing/person';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { startMpd } from '../stage/mpd';
import { button, CHANNEL, openTab, otherOwner, personOf, setUp, signIn, signOut } from '../stage/steps';

const channel = CHANNEL;

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.up();
}

async function pointIn(locator, share = 0.5) {
  await locator.hover({ trial: true, force: true });
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * share, y: y + height * share };
}

test('a person builds an automation in the editor, and installs an extension', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const person = await personOf(page, server);
  const add = async (kind, name, fields = {}) => {
    await button(page, `Add ${kind}`).click();
    await page.getByRole('menuitem', { name, exact: true }).click();
    for (const [label, value] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(value);
  };

  await test.step('nodes are added, joined and tried out', async () => {
    await openTab(page, 'Automations');
    await page.getByRole('link', { name: 'New automation' }).click();
    await page.getByLabel('Name').fill('Dice');
    await add('trigger', 'Chat command', { Command: '!roll' });
    await add('logic', 'Branch', { Value: '{{args}}', 'Compared with': '6' });
    await add('action', 'Send chat', { Text: 'A six for {{usr}}!' });
    await button(page, 'Save').click();
    await expect(page.getByText('has {{usr}} in text, which is not one of')).toBeVisible();
    await page.getByLabel('Text').fill('A six for {{user}}!');

    const node = (id) => page.locator(`.react-flow__node[data-id="${id}"]`);
    await node('branch').click();
    await add('action', 'Send chat', { Text: 'Try again.' });
    await page.getByRole('combobox', { name: 'Runs after' }).press('Backspace');
    await page.keyboard.press('Escape');
    await expect(page.getByLabel('From branch to chat_send2')).toHaveCount(0);
    // The canvas may still be fitting itself to the new node.
    await expect(async () => {
      await drag(
        page,
        await pointIn(node('branch').getByText('no', { exact: true })),
        await pointIn(node('chat_send2').locator('.target')),
      );
      await expect(page.getByLabel('From branch to chat_send2')).toBeAttached({ timeout: 2000 });
    }).toPass({ timeout: 30_000 });

    await button(page, 'Dry run').click();
    await page.getByLabel('Message').fill('!roll 6');
    await button(page, 'Try').click();
    await expect(page.getByRole('dialog')).toContainText(/A six for SampleViewer!.*chat_send2 Not reached/);
    await inspect(page, 'dry-run');
    await button(page, 'Close').click();
  });

  await test.step('it is saved, runs, and shows each node’s result', async () => {
    await button(page, 'Save').click();
    await expect(page.getByRole('article', { name: 'Dice' })).toContainText('Made by Admin');
    await person.call('practice_say', { channel, viewer: 'Ann', text: '!roll 2' });
    await expect(page.getByRole('list', { name: 'Runs' })).toContainText(
      /from “Ann”.*“branch” answered no.*The message was posted/,
    );
    await page.locator('.react-flow__node[data-id="branch"]').click();
    await inspect(page, 'automation-editor');
  });

  await test.step('an extension is installed, used, uninstalled and restored', async () => {
    await openTab(page, 'Extensions');
    await button(page.getByRole('listitem').filter({ hasText: 'Counter' }), 'Install').click();
    await page.getByLabel('What is counted').fill('Wins');
    await button(page.getByRole('dialog'), 'Install').click();
    const card = page.getByRole('article', { name: 'Counter' });
    const confirm = async (name) => {
      await button(card, name).click();
      await button(page.getByRole('dialog'), name).click();
    };
    await confirm('Add one');
    await expect(card).toContainText('Count: 1');
    await inspect(page, 'extensions');
    await confirm('Uninstall');
    await button(card, 'Restore').click();
    await expect(card).toContainText('Count: 1');
    await page.goto(`${server.url}/dashboard/admin?tab=extensions`);
    await expect(page.getByRole('list', { name: 'Extensions' })).toContainText('Giveaway');
    await inspect(page, 'catalogue');
  });

  await test.step('a draft waits for its person, and not for the next one in the tab', async () => {
    const { owner } = await otherOwner(person, 'Larks');
    await person.invite(owner, channel, 'administrator');
    const begin = async () => {
      await openTab(page, 'Automations');
      await page.getByRole('link', { name: 'New automation' }).click();
      return page.getByLabel('Name');
    };
    await (await begin()).fill('A surprise');
    await expect(await begin()).toHaveValue('A surprise');
    await signOut(page);
    await signIn(page, 'owner@example.com');
    await expect(await begin()).toHaveValue('');
  });
});

test('a person lays out an overlay with every widget, and its page follows', async ({ page, start }) => {
  const mpd = await startMpd(['Slow Harbour.wav'], 'secret');
  const server = await start();
  await setUp(page, server);
  const person = await personOf(page, server);
  const call = (operation, input) => person.call(operation, { channel, ...input });
  const stream = await page.context().newPage();
  await stream.setViewportSize({ width: 1920, height: 1080 });

  await test.step('an image is uploaded and put on a new overlay', async () => {
    await openTab(page, 'Overlays');
    await page
      .getByLabel('File')
      .setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer: discPng() });
    await expect(page.getByRole('list', { name: 'Uploads' })).toContainText('logo.png');
    await button(page, 'New overlay').click();
    await page.getByLabel('Title').fill('Main');
    await button(page, 'Create').click();
    await button(page, 'Add a widget').click();
    await page.getByLabel('Kind').selectOption('Image');
    await page.getByRole('combobox', { name: 'Image' }).selectOption('logo.png');
    await button(page, 'Add').click();
    await button(page, 'URL').click();
    await button(page, 'Show the URL').click();
    await stream.goto(await page.getByText(/^http\S+\/overlay\/\S+$/).innerText());
    await inspect(page, 'overlay-url');
    await button(page, 'Close').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('dragging, resizing and typing move it on stream', async () => {
    const box = page.locator('.stage-selected');
    const scale = (await page.getByRole('img', { name: 'Preview' }).boundingBox()).width / 1920;
    const expectOnStream = (side, pixels) =>
      expect
        .poll(async () => Math.abs((await stream.locator('img').boundingBox())[side] - pixels))
        .toBeLessThan(6);
    const pull = (from, x, y) => drag(page, from, { x: from.x + x * scale, y: from.y + y * scale });
    await pull(await pointIn(box), -150, -100);
    await expectOnStream('x', 1490);
    await pull(await pointIn(box, 1), 60, 60);
    await expectOnStream('width', 300);
    await page.getByLabel('Left').fill('1540');
    await page.keyboard.press('Enter');
    await expectOnStream('x', 1540);
  });

  await test.step('every widget shows, and alerts take turns', async () => {
    const [{ id: overlay }] = await person.list('overlay_list', { channel });
    const until = new Date(Date.now() + 754_000).toISOString();
    const widgets = [
      { type: 'alerts' },
      { type: 'chat' },
      { type: 'events' },
      { type: 'goal', label: 'Follower goal', start: 64 },
      { type: 'countdown', until },
      { type: 'text', text: 'Late <night> build' },
      { type: 'now_playing' },
    ];
    for (const settings of widgets) await call('widget_create', { overlay, settings });
    await call('music_connect_mpd', { host: '127.0.0.1', port: mpd.port, password: 'secret' });
    await expect(() => call('music_queue_add', { files: ['Slow Harbour.wav'] })).toPass();
    await call('music_play');
    for (const type of ['follow', 'cheer', 'raid']) await call('event_test', { type, show_on_stream: true });
    await call('practice_say', {
      viewer: 'Ann',
      text: 'Good evening! That last run was a close one, what a finish',
    });
    const { id: message } = await call('practice_say', { viewer: 'Bo', text: 'Something rude' });
    for (const text of [
      'Slow Harbour',
      '64 / 100',
      'Starting in',
      'Late <night> build',
      'cheered 100 bits',
      'Something rude',
    ])
      await expect(stream.locator('main')).toContainText(text);

    const [{ id: image }] = await person.list('media_list', { channel });
    await call('alert_show', { title: 'First', seconds: 2 });
    await call('alert_show', { title: 'Ann is raiding', text: 'with 25 viewers', image, seconds: 60 });
    await expect(stream.getByRole('alert')).toHaveText('First');
    await expect(stream.getByRole('alert')).toContainText('Ann is raiding');
    await stream.screenshot({
      path: test.info().outputPath('widgets.png'),
      omitBackground: true,
      animations: 'disabled',
    });
    await call('chat_delete', { message });
    await expect(stream.locator('main')).not.toContainText('Something rude');

    await button(page, 'Goal bar').click();
    await inspect(page, 'overlay-editor');
    await openTab(page, 'Overlays');
    await inspect(page, 'overlays');
  });

  await test.step('the page comes back by itself after Stagedoor was killed', async () => {
    await page.goto('about:blank');
    await server.stop('SIGKILL');
    const again = await new ServerProcess({ ...server.env, PORT: new URL(server.url).port }).ready();
    const back = Object.assign(new Person(again.url), { email: 'admin@example.com' });
    try {
      await back.signIn();
      await back.call('practice_say', { channel, viewer: 'Ann', text: 'Back again' });
      await expect(stream.locator('main')).toContainText('Back again');
    } finally {
      await Promise.all([stream.close(), again.stop(), mpd.remove()]);
    }
  });
});
