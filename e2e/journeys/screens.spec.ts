import { everySecond, graphOf } from '@stagedoor/testing/graphs';
import { PASSWORD } from '@stagedoor/testing/person';
import { expect, test } from '../stage/fixtures';
import { SdkAssistant } from '../stage/sdk-assistant';
import { answer, CHANNEL, flip, openPage, setUp, tickFullControl } from '../stage/steps';

const SIZES = { phone: { width: 375, height: 760 }, desktop: { width: 1280, height: 800 } };

/** Saves the page at both widths and in both schemes to test-results, and checks that it fits each. */
async function photograph(page, name, fullPage = true) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  for (const [size, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
      const path = test.info().outputPath(`${name}-${size}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage, animations: 'disabled' });
    }
    const overflow = await page.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth);
    expect(overflow, `${name} on a ${size}`).toBe(0);
  }
}

test('each screen works, and fits a phone and a desktop in light and dark', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await page.goto(server.setupLink);
  await expect(page.getByLabel('Your name')).toBeVisible();
  await photograph(page, 'setup');
  const assistant = new SdkAssistant(await setUp(page, server), receiver.url('/callback'), 'Claude Code');
  await photograph(page, 'ai-empty');

  await page.goto(await assistant.knock());
  await tickFullControl(page);
  await photograph(page, 'consent');
  await assistant.enter(await answer(page, 'Allow'));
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
  await openPage(page, CHANNEL);
  await page.getByRole('article', { name: 'Lights' }).getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Succeeded');
  await photograph(page, 'channel');

  await test.step('the write switch goes off at once, and on again with the password', async () => {
    await openPage(page, 'AI & MCP');
    const write = page.getByRole('switch', { name: `Write & change in ${CHANNEL}` });
    await Promise.all([page.waitForResponse('**/api/connection_set_write'), flip(write)]);
    expect(await create('Refused', everySecond(receiver.url()))).toMatchObject({ code: 'write_switch_off' });
    await write.press('Space');
    await page.getByRole('dialog').getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.getByRole('button', { name: 'Confirm' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(write).toBeChecked();
  });
  await photograph(page, 'ai');

  await openPage(page, 'Home');
  await expect(page.getByRole('list', { name: 'Activity' })).toContainText('Write & change is off.');
  await photograph(page, 'home');

  await openPage(page, 'AI & MCP');
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByRole('list', { name: 'Activity' })).toBeVisible();
  await photograph(page, 'activity');

  await test.step('an automation that is unticked at Disconnect is kept', async () => {
    const dialog = page.getByRole('dialog');
    await page.getByRole('button', { name: 'Disconnect' }).click();
    await dialog.getByRole('checkbox', { name: 'Lights' }).uncheck();
    await photograph(page, 'disconnect', false);
    await dialog.getByRole('button', { name: 'Disconnect' }).click();
    await expect(dialog.getByRole('listitem')).toHaveText([/Lights.*Now yours/, /Ping.*Switched off/]);
    await photograph(page, 'disconnected', false);
  });
});
