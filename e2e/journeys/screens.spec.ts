import { everySecond, graphOf } from '@stagedoor/testing/graphs';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { SdkAssistant } from '../stage/sdk-assistant';
import {
  answer,
  CHANNEL,
  confirmWith,
  flip,
  openPage,
  openTab,
  setUp,
  tickFullControl,
  writeSwitch,
} from '../stage/steps';

test('each screen works, passes axe, and fits a phone and a desktop in light and dark', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await page.goto(server.setupLink);
  await expect(page.getByLabel('Your name')).toBeVisible();
  await inspect(page, 'setup');
  const assistant = new SdkAssistant(await setUp(page, server), receiver.url('/callback'), 'Claude Code');
  await inspect(page, 'ai-empty');

  await page.goto(await assistant.knock());
  await tickFullControl(page);
  await assistant.enter(await answer(page, 'Allow', confirmWith));
  const create = (name, graph) => assistant.call('automation_create', { channel: CHANNEL, name, ...graph });
  await assistant.call('channel_list');
  await create(
    'Ping the status page',
    graphOf(['timer', { everySeconds: 300 }], ['webhook', { url: receiver.url() }]),
  );
  await create(
    'Lights after the intro',
    graphOf(['manual'], ['delay', { seconds: 1 }], ['webhook', { url: receiver.url() }]),
  );

  await page.goto(server.url);
  await openTab(page, 'Automations');
  await page.getByRole('article', { name: 'Lights' }).getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Succeeded');
  await inspect(page, 'channel');

  await test.step('the write switch goes off at once, and on again with the password', async () => {
    await openPage(page, 'AI & MCP');
    const write = writeSwitch(page);
    await Promise.all([page.waitForResponse('**/api/connection_set_write'), flip(write)]);
    expect(await create('Refused', everySecond(receiver.url()))).toMatchObject({ code: 'write_switch_off' });
    await expect(write).toHaveAttribute('aria-busy', 'false');
    await write.press('Space');
    await confirmWith(page);
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(write).toBeChecked();
  });
  await inspect(page, 'ai');

  await openPage(page, 'Home');
  await expect(page.getByRole('list', { name: 'Activity' })).toContainText('Write & change is off.');
  await inspect(page, 'home');

  await openPage(page, 'AI & MCP');
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByRole('list', { name: 'Activity' })).toBeVisible();
  await inspect(page, 'activity');

  await test.step('an automation that is unticked at Disconnect is kept', async () => {
    const dialog = page.getByRole('dialog');
    await page.getByRole('button', { name: 'Disconnect' }).click();
    await dialog.getByRole('checkbox', { name: 'Lights' }).uncheck();
    await inspect(page, 'disconnect');
    await dialog.getByRole('button', { name: 'Disconnect' }).click();
    await expect(dialog.getByRole('listitem')).toHaveText([/Lights.*Now yours/, /Ping.*Switched off/]);
    await inspect(page, 'disconnected');
  });
});
