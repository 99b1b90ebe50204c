import { Assistant } from '@stagedoor/testing/assistant';
import { everySecond, graphOf } from '@stagedoor/testing/graphs';
import { PASSWORD } from '@stagedoor/testing/person';
import { Receiver } from '@stagedoor/testing/receiver';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import {
  answer,
  ask,
  button,
  CHANNEL,
  checkbox,
  confirmWith,
  EMAIL,
  otherOwner,
  personOf,
  proofDialog,
  setUp,
  signIn,
  tickFullControl,
  writeSwitch,
} from '../stage/steps';

test('the consent page', async ({ page, start, receiver }) => {
  const server = await start();
  await setUp(page, server);
  const callback = receiver.url('/callback');
  const admin = await personOf(page, server);
  const { owner, channel } = await otherOwner(admin, 'As administrator');
  await owner.invite(admin, channel, 'administrator');
  await owner.invite(admin, await owner.createChannel('As moderator'), 'moderator');
  const ticked = page.getByRole('checkbox', { checked: true });
  const writing = page.getByRole('switch', { checked: true });

  await test.step('asks for sign-in first, and then goes on with the request', async () => {
    await page.context().clearCookies();
    await ask(page, server, callback, {
      name: '<img src=x onerror=alert(1)>',
      scope: 'automations automations_admin',
    });
    await signIn(page);
  });

  await test.step('shows the app’s name as text, and warns that it is unverified and returns only to this computer', async () => {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(
      '“<img src=x onerror=alert(1)>” wants to connect',
    );
    await expect(page.getByText('Your answer returns to 127.0.0.1')).toBeVisible();
    await expect(page.getByRole('note')).toHaveText(
      /Nobody has checked who made this app.*only to this computer/,
    );
  });

  await test.step('ticks only the person’s own channels and Read, with writing off, and marks what was asked for', async () => {
    await expect(checkbox(page, CHANNEL)).toBeChecked();
    await expect(checkbox(page, 'Read')).toBeChecked();
    await expect(ticked).toHaveCount(2);
    await expect(writing).toHaveCount(0);
    await expect(page.getByText('Asked for')).toHaveCount(2);
  });

  await test.step('gives the reason why a channel is not eligible', async () => {
    await expect(checkbox(page, 'As moderator')).toBeDisabled();
    await expect(checkbox(page, 'As moderator')).toHaveAccessibleDescription(
      /Moderator, may not connect apps/,
    );
  });

  await test.step('opens a group to its tools', async () => {
    await page.locator('summary').first().click();
    await expect(page.getByText('automation_runs')).toBeVisible();
  });

  await test.step('disables Allow while no eligible channel is ticked', async () => {
    await button(page, 'Deselect all channels').click();
    await expect(button(page, 'Allow')).toBeDisabled();
  });

  await test.step('Select all skips ineligible channels, never switches writing on, and leaves high-risk rights apart', async () => {
    await button(page, 'Select all channels').click();
    await button(page, 'Select all rights').click();
    // Two channels, and every group that is not high-risk and unlocks a tool.
    await expect(ticked).toHaveCount(2 + 10);
    await expect(checkbox(page, 'As moderator')).not.toBeChecked();
    await expect(writing).toHaveCount(0);
    await expect(checkbox(page, 'Moderate chat')).not.toBeChecked();
  });

  await test.step('says so when a write group is ticked and no switch is on', async () => {
    await expect(page.getByRole('status')).toContainText('It can change nothing until Write & change is on');
  });

  await test.step('ticking a group by hand switches writing on for the person’s own channels alone', async () => {
    await tickFullControl(page);
    await expect(writeSwitch(page)).toBeChecked();
    await expect(writeSwitch(page, 'As administrator')).not.toBeChecked();
    await inspect(page, 'consent');
  });

  await test.step('having just signed in is no confirmation, and the ticks survive a wrong password', async () => {
    await button(page, 'Allow').click();
    await confirmWith(page, 'Password', 'a wrong guess');
    await expect(page.getByText('The password is wrong.')).toBeVisible();
    await inspect(page, 'confirm');
    await button(proofDialog(page), 'Close').click();
    await expect(ticked).toHaveCount(2 + 10 + 1);
  });

  await test.step('cannot be framed', async () => {
    const framer = await Receiver.start((_, response) =>
      response.setHeader('Content-Type', 'text/html').end(`<iframe src="${page.url()}"></iframe>`),
    );
    const other = await page.context().newPage();
    await other.goto(framer.url());
    await expect
      .poll(() => other.frames()[1].evaluate('location.href'))
      .toBe('chrome-error://chromewebdata/');
    await other.close();
    await framer.close();
  });

  await test.step('returns access_denied on Deny, and is then over', async () => {
    const request = page.url();
    expect((await answer(page, 'Deny')).searchParams.get('error')).toBe('access_denied');
    await page.goto(request);
    await expect(page.getByRole('heading', { name: 'This request is over' })).toBeVisible();
  });

  await test.step('shows an app on the admin’s list as verified, with no warning', async () => {
    await ask(page, server, 'https://claude.ai/api/mcp/auth_callback');
    await expect(page.getByText('Verified as Claude')).toBeVisible();
    await expect(page.getByRole('note')).toHaveCount(0);
  });

  await test.step('lets the browser follow the app’s own redirects to another origin, with GET', async () => {
    const onward = await Receiver.start((_, response) =>
      response.writeHead(302, { Location: callback }).end(),
    );
    await ask(page, server, onward.url('/first-hop'));
    await answer(page, 'Allow');
    await page.waitForURL(callback);
    expect(onward.requests).toMatchObject([{ method: 'GET' }]);
    await onward.close();
  });
});

test('a second consent offers to replace the first, and to carry over what the new rights cover', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await setUp(page, server);
  const app = await ask(page, server, receiver.url('/callback'));
  await tickFullControl(page);
  const old = new Assistant(app, await app.exchange(await answer(page, 'Allow', confirmWith)));
  await old.call('automation_create', { channel: CHANNEL, name: 'Plain', ...graphOf(['manual']) });
  await old.call('automation_create', { channel: CHANNEL, name: 'Hook', ...everySecond(receiver.url()) });

  await page.goto(app.authorizeUrl());
  await page.getByRole('checkbox', { name: 'Replace the connection' }).check();
  // Select all needs two choices, and here is one channel.
  await expect(button(page, 'Select all channels')).toHaveCount(0);
  await checkbox(page, 'Build automations').check();
  await expect(page.getByRole('list', { name: 'Its automations' }).getByRole('listitem')).toHaveText([
    /Hook.*Stops/,
    /Plain.*Goes on/,
  ]);
  await inspect(page, 'replace');
  const heir = new Assistant(app, await app.exchange(await answer(page, 'Allow')));
  expect(await old.status()).toBe(401);
  await expect
    .poll(() => heir.list('automation_list', { channel: CHANNEL }))
    .toMatchObject([{ enabled: false }, { enabled: true, own: true }]);
});

test('signing in, consenting and disconnecting work by keyboard alone, on a phone', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await setUp(page, server);
  await page.context().clearCookies();
  await page.setViewportSize({ width: 375, height: 760 });
  const press = async (control, key = 'Enter') => {
    await control.waitFor();
    await expect(async () => {
      await page.keyboard.press('Tab');
      await expect(control).toBeFocused({ timeout: 1 });
    }).toPass({ intervals: [0], timeout: 30_000 });
    await page.keyboard.press(key);
  };

  const app = await ask(page, server, receiver.url('/callback'));
  await expect(page.getByLabel('Email')).toBeFocused();
  await page.keyboard.type(EMAIL);
  await page.keyboard.press('Tab');
  await page.keyboard.type(`${PASSWORD}\n`);

  await press(checkbox(page, 'Full control of automations'), 'Space');
  await press(button(page, 'Allow'));
  await expect(proofDialog(page).getByLabel('Password', { exact: true })).toBeFocused();
  await page.keyboard.type(`${PASSWORD}\n`);
  await page.waitForURL(/\/callback/);
  const assistant = new Assistant(app, await app.exchange(new URL(page.url())));

  await page.goto(`${server.url}/dashboard/settings/ai`);
  await press(writeSwitch(page), 'Space');
  await expect.poll(() => assistant.list('channel_list')).toMatchObject([{ write: false }]);
  await press(button(page, 'Disconnect'));
  await press(button(page.getByRole('dialog'), 'Disconnect'));
  await expect(page.getByRole('dialog')).toContainText('is disconnected');
  expect(await assistant.status()).toBe(401);
});
