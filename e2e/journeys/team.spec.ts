import { Assistant, connect } from '@stagedoor/testing/assistant';
import { graphOf } from '@stagedoor/testing/graphs';
import { PASSWORD } from '@stagedoor/testing/person';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import {
  answer,
  ask,
  button,
  CHANNEL,
  checkbox,
  confirmWith,
  flip,
  openPage,
  otherOwner,
  personOf,
  setUp,
  writeSwitch,
} from '../stage/steps';

const openTab = (page, name) => page.getByRole('tab', { name }).click();

async function confirmDialog(page, label) {
  await button(page, label).click();
  await button(page.getByRole('dialog', { name: `${label}?` }), label).click();
  await expect(page.getByRole('dialog', { name: `${label}?` })).toBeHidden();
}

test('a moderator connects to someone else’s channel, as far as its owner lets them', async ({
  page: owner,
  browser,
  start,
  receiver,
}) => {
  const server = await start();
  const page = await (await browser.newContext()).newPage();
  const aiLink = page.getByRole('navigation').getByRole('link', { name: 'AI & MCP' });
  const mayConnect = async () => {
    await openTab(owner, 'Roles');
    await Promise.all([
      owner.waitForResponse('**/api/role_update'),
      flip(owner.getByRole('switch', { name: 'Moderator may connect apps' })),
    ]);
  };
  await setUp(owner, server);

  await test.step('they are invited by link', async () => {
    await openPage(owner, CHANNEL);
    await openTab(owner, 'Members');
    await button(owner, 'Invite someone').click();
    await owner.getByRole('dialog').getByLabel('Role').selectOption('Moderator');
    await button(owner, 'Invite').click();
    await page.goto(await owner.getByRole('dialog').locator('pre').innerText());
    await button(owner, 'Close').click();
    await page.getByLabel('Your name').fill('Mod');
    await page.getByLabel('Email').fill('mod@example.com');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await inspect(page, 'join');
    await button(page, 'Create account').click();
    await expect(page.getByText('Channel · Moderator')).toBeVisible();
  });

  await test.step('without apikeys:create there is no AI & MCP page, and the channel is not eligible', async () => {
    await expect(aiLink).toHaveCount(0);
    await ask(page, server, receiver.url('/callback'));
    await expect(checkbox(page, CHANNEL)).toBeDisabled();
    await expect(button(page, 'Allow')).toBeDisabled();
  });

  const assistant =
    await test.step('once the owner gives it, the channel needs an explicit tick, and so does writing', async () => {
      await mayConnect();
      await inspect(owner, 'roles');
      const app = await ask(page, server, receiver.url('/callback'));
      await expect(checkbox(page, CHANNEL)).not.toBeChecked();
      await checkbox(page, CHANNEL).check();
      await checkbox(page, 'Build automations').check();
      await expect(writeSwitch(page)).not.toBeChecked();
      await flip(writeSwitch(page));
      return new Assistant(app, await app.exchange(await answer(page, 'Allow')));
    });

  await test.step('the app can do no more than a Moderator', async () => {
    expect(await assistant.list('automation_list', { channel: CHANNEL })).toEqual([]);
    const create = assistant.call('automation_create', {
      channel: CHANNEL,
      name: 'Bell',
      ...graphOf(['manual']),
    });
    await expect(create).rejects.toMatchObject({ code: 'role_lacks_right' });
    await page.goto(server.url);
    await aiLink.click();
    await expect(page.getByRole('article')).toContainText('Unverified');
  });

  await test.step('the owner sees the app, and puts it out', async () => {
    await openTab(owner, 'Apps');
    await expect(owner.getByRole('list', { name: 'Apps' })).toContainText('“Test Assistant” of Mod');
    await inspect(owner, 'channel-apps');
    await confirmDialog(owner, 'Put out');
    expect(await assistant.list('channel_list')).toEqual([]);
  });

  await test.step('with no channel that qualifies, the page stays, locked, and offers only Disconnect', async () => {
    await mayConnect();
    await page.reload();
    await expect(page.getByRole('note')).toContainText('You can still disconnect');
    await expect(aiLink).toBeVisible();
    await expect(page.getByRole('main').locator('button, a, input')).toHaveText(['Disconnect']);
    await inspect(page, 'ai-locked');
    await button(page, 'Disconnect').click();
    await button(page.getByRole('dialog'), 'Disconnect').click();
    await expect(aiLink).toHaveCount(0);
  });

  await test.step('the owner makes a role of their own for them, and then hands the channel over', async () => {
    await button(owner, 'New role').click();
    await owner.getByLabel('Title').fill('Producer');
    await checkbox(owner, 'run automations').check();
    await button(owner, 'Save').click();
    await expect(owner.getByRole('dialog')).toBeHidden();
    await openTab(owner, 'Members');
    await Promise.all([
      owner.waitForResponse('**/api/member_set_role'),
      owner.getByLabel('Role of Mod').selectOption('Producer'),
    ]);
    await inspect(owner, 'members');
    await openTab(owner, 'Settings');
    await button(owner, 'Transfer').waitFor();
    await inspect(owner, 'channel-settings');
    await button(owner, 'Transfer').click();
    await button(owner.getByRole('dialog'), 'Transfer').click();
    await confirmWith(owner);
    await expect(owner.getByText('Channel · Administrator')).toBeVisible();
    await confirmDialog(owner, 'Leave channel');
    await expect(owner.getByRole('button', { name: 'Create channel' })).toBeVisible();
  });
  await page.context().close();
});

test('a person keeps control of an app, and the admin of the server', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const person = await personOf(page, server);
  const [{ id: channel }] = await person.list('channel_list');
  await person.createChannel('Second');
  await otherOwner(person, 'Elsewhere');
  const assistant = await connect(person, { channels: [channel] });
  for (const name of ['One', 'Two', 'Three'])
    await assistant.call('automation_create', { channel, name, ...graphOf(['manual']) });
  const dialog = page.getByRole('dialog');
  await page.reload();

  await test.step('the Permissions dialog is read-only, and says how to get other rights', async () => {
    await button(page, 'Permissions').click();
    await expect(dialog).toContainText('disconnect the app and connect it again');
    await expect(dialog.locator('input')).toHaveCount(0);
    await button(dialog, 'Close').click();
  });

  await test.step('adding a channel to a high-risk connection needs a fresh confirmation', async () => {
    await button(page, 'Channels').click();
    await dialog.getByRole('switch', { name: 'Second' }).press('Space');
    await confirmWith(page);
    await expect.poll(() => assistant.list('channel_list')).toHaveLength(2);
    await button(page.getByRole('dialog', { name: 'Channels' }), 'Close').click();
  });

  await test.step('“This wasn’t me” under the bell brings a locked notice of what was stopped', async () => {
    await page.getByRole('link', { name: 'Notices, 1 unread' }).click();
    await confirmDialog(page, 'This wasn’t me');
    const notice = page.getByRole('article', { name: 'was cut off' });
    await expect(notice).toContainText('Switched off: “Three”, “Two”, and “One”.');
    await expect(button(notice, 'Delete')).toHaveCount(0);
    await expect(button(notice, 'Switch on as mine')).toHaveCount(3);
    await inspect(page, 'notices');

    await button(notice, 'Switch on as mine').first().click();
    await expect(notice.getByText('On again')).toHaveCount(1);
    await button(notice, 'Switch all on as mine').click();
    await expect(notice.getByText('On again')).toHaveCount(3);
  });

  await test.step('the admin disables a person, withholds a feature and blocks an app', async () => {
    await page.goto(`${server.url}/dashboard/admin`);
    await confirmDialog(page, 'Disable');
    await expect(page.getByRole('list', { name: 'People' })).toContainText('Other Owner Disabled');
    await inspect(page, 'admin-people');

    await openTab(page, 'Channels');
    await button(page.getByRole('listitem').filter({ hasText: 'Elsewhere' }), 'Features').click();
    await expect(dialog.getByRole('switch', { name: 'AI & MCP' })).toBeDisabled();
    await flip(dialog.getByRole('switch', { name: 'Automations' }));
    await button(dialog, 'Close').click();
    await expect(page.getByText('No Automations')).toBeVisible();

    await openTab(page, 'Apps');
    await confirmDialog(page, 'Block');
    await inspect(page, 'admin-apps');
    await page.goto(assistant.app.authorizeUrl());
    await expect(page.getByText('An admin has blocked this app')).toBeVisible();
    await expect(button(page, 'Allow')).toBeDisabled();
  });
});
