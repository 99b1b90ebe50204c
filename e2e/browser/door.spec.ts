import { Agent } from '../stage/browser/agent';
import { AGENT, expect, test } from '../stage/browser/fixtures';
import { button, CHANNEL, personOf, setUp } from '../stage/steps';

test('the agent comes through the door by consent, cannot give itself more, and loses its tools when it is disconnected', async ({
  context,
  model,
  page,
  start,
}) => {
  const server = await start();
  const address = await setUp(page, server);
  await page.getByRole('tab', { name: 'Stagedoor Agent' }).click();
  expect((await fetch(await page.getByText(/^http\S+\.zip$/).innerText())).headers.get('content-type')).toBe(
    'application/zip',
  );
  const person = await personOf(page, server);

  const agent = await Agent.open(context, model);
  const card = await agent.addServer('Stagedoor', address);
  const signIn = async (answer) => {
    const [consent] = await Promise.all([context.waitForEvent('page'), button(card, 'Sign in').click()]);
    await expect(consent.getByRole('main')).toContainText('Stagedoor Agent');
    await Promise.all([consent.waitForEvent('close'), button(consent, answer).click({ noWaitAfter: true })]);
  };
  await signIn('Deny');
  await expect(agent.settings.getByText('The server did not let the agent in')).toBeVisible();
  await signIn('Allow');
  await agent.switchOn(card);
  expect((await agent.play(['stagedoor_channel_list']))[0]).toContain(CHANNEL);
  expect([agent.asked, model.last.tools]).toEqual([
    0,
    expect.arrayContaining(['page_read', 'stagedoor_automation_list']),
  ]);

  await agent.settings.evaluate(async () => {
    const [key, value] = Object.entries(await chrome.storage.local.get(null)).find(([name]) =>
      name.startsWith('credentials:'),
    );
    await chrome.storage.local.set({
      [key]: { ...value, tokens: { ...value.tokens, access_token: 'run-out' } },
    });
  });
  expect((await agent.play(['stagedoor_channel_list']))[0]).toContain(CHANNEL);

  const tabId = await agent.tabOf(page);
  expect(
    await agent.play(
      ['page_snapshot', { tabId }],
      ['page_click', { tabId, selector: 'button' }],
      ['page_screenshot', { tabId }],
      ['browser_tabs', { action: 'create', url: `${server.url.replace('localhost', '127.0.0.1')}/consent` }],
    ),
  ).toEqual(Array(4).fill(expect.stringContaining('could give itself consent')));

  const [{ id: connection, returnsTo }] = await person.list('connection_list');
  expect(returnsTo).toBe(`${AGENT}.chromiumapp.org`);
  await person.call('connection_disconnect', { connection });
  expect((await agent.tools()).filter((name) => name.startsWith('stagedoor'))).toEqual([]);
  await expect(agent.panel.getByText('Stagedoor: Needs sign-in')).toBeVisible();

  await agent.comeBack();
  await signIn('Allow');
  await expect(card).toContainText('Connected');
  expect(await agent.tools()).toContain('stagedoor_channel_list');
  await button(card, 'Remove').click();
  await expect.poll(() => person.list('connection_list')).toEqual([]);
});
