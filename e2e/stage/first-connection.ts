import { UnauthorizedError } from '@modelcontextprotocol/client';
import { pause } from '@stagedoor/testing/eventually';
import { everySecond } from '@stagedoor/testing/graphs';
import { PASSWORD } from '@stagedoor/testing/person';
import { expect, test } from './fixtures';
import { SdkAssistant } from './sdk-assistant';
import {
  answer,
  CHANNEL,
  confirmWith,
  EMAIL,
  openPage,
  openTab,
  shownAddress,
  tickFullControl,
} from './steps';

/** A newcomer's first ten minutes, from the printed link to Disconnect. */
export async function firstConnection(page, server, receiver) {
  await test.step('create an account and a channel', async () => {
    await page.goto(server.setupLink);
    await page.getByLabel('Your name').fill('Admin');
    await page.getByLabel('Email').fill(EMAIL);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.getByRole('button', { name: 'Create account' }).click();

    await page.getByLabel('Channel name').fill(CHANNEL);
    await page.getByRole('button', { name: 'Create channel' }).click();
    await page.getByRole('link', { name: 'Connect an assistant' }).click();
  });
  const assistant = new SdkAssistant(await shownAddress(page), receiver.url('/callback'));

  await test.step('consent in the browser', async () => {
    await page.goto(await assistant.knock());
    await expect(page.getByRole('heading', { name: '“Journey Assistant” wants to connect' })).toBeVisible();
    await tickFullControl(page);
    await assistant.enter(await answer(page, 'Allow', confirmWith));
  });

  await test.step('the home page ticks off the first call, and the assistant builds an automation', async () => {
    await page.goto(server.url);
    const done = page
      .getByRole('list', { name: 'First steps' })
      .getByRole('listitem')
      .filter({ hasText: ': done' });
    await expect(done).toHaveText([/Create a channel/, /Connect an assistant/]);
    const { items } = await assistant.call('channel_list');
    await expect(done.last()).toContainText('Make the first call');
    expect(items).toMatchObject([{ name: CHANNEL, write: true }]);
    const graph = everySecond(receiver.url('/hook'));
    await assistant.call('automation_create', { channel: items[0].id, name: 'Heartbeat', ...graph });
    await expect.poll(() => receiver.at('/hook').length).toBeGreaterThan(1);
  });

  await test.step('watch its runs and its calls', async () => {
    await page.goto(server.url);
    await openTab(page, 'Automations');
    await page.getByRole('button', { name: 'Nodes and runs' }).click();
    await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Succeeded');

    await openPage(page, 'AI & MCP');
    await page.getByRole('link', { name: 'Activity' }).click();
    await expect(page.getByRole('list', { name: 'Activity' })).toContainText('Send a webhook');
    await page.getByText('Its calls').click();
    await assistant.call('automation_list', { channel: CHANNEL });
    await expect(page.getByRole('list', { name: 'Activity' }).getByRole('listitem')).toContainText([
      'List automations',
      'Create an automation',
      'List channels',
    ]);
  });

  await test.step('press Disconnect', async () => {
    await page.getByRole('button', { name: 'Disconnect' }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('checkbox', { name: 'Heartbeat' })).toBeChecked();
    await dialog.getByRole('button', { name: 'Disconnect' }).click();
    await expect(dialog.getByRole('listitem')).toHaveText(/Heartbeat.*Switched off/);
    await dialog.getByRole('button', { name: 'Done' }).click();
  });

  await test.step('both the assistant and its automation have stopped', async () => {
    await expect(assistant.call('channel_list')).rejects.toThrow(UnauthorizedError);
    await openTab(page, 'Automations');
    await expect(page.getByRole('switch', { name: 'Heartbeat is on' })).not.toBeChecked();
    const sent = receiver.at('/hook').length;
    await pause(3000);
    expect(receiver.at('/hook')).toHaveLength(sent);
  });
}
