import { OAuthApp } from '@stagedoor/testing/oauth-app';
import { Receiver } from '@stagedoor/testing/receiver';
import { expect, test } from '../stage/fixtures';
import { answer, CHANNEL, setUp, signIn, tickFullControl } from '../stage/steps';

async function ask(page, server, redirect, { name = 'Test Assistant', scope = 'read' } = {}) {
  const app = await OAuthApp.register(server.url, { client_name: name }, redirect);
  await page.goto(app.authorizeUrl({ scope }));
}

test('the consent page', async ({ page, start, receiver }) => {
  const server = await start();
  await setUp(page, server);
  const callback = receiver.url('/callback');
  const group = (name) => page.getByRole('checkbox', { name, exact: true });

  await test.step('asks for sign-in first, and then goes on with the request', async () => {
    await page.context().clearCookies();
    await ask(page, server, callback, {
      name: '<img src=x onerror=alert(1)>',
      scope: 'automations automations_admin',
    });
    await signIn(page);
  });

  await test.step('shows the app’s name as text, and the host that it returns to', async () => {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(
      '“<img src=x onerror=alert(1)>” wants to connect',
    );
    await expect(page.getByRole('note')).toContainText('returns to 127.0.0.1');
  });

  await test.step('ticks only the person’s own channels and Read, whatever was asked for', async () => {
    await expect(group(CHANNEL)).toBeChecked();
    await expect(group('Read')).toBeChecked();
    await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(2);
    await expect(page.getByRole('switch')).not.toBeChecked();
  });

  await test.step('opens a group to its tools', async () => {
    await page.locator('summary').first().click();
    await expect(page.getByText('automation_runs')).toBeVisible();
  });

  await test.step('keeps the choices after a wrong password', async () => {
    await tickFullControl(page);
    await page.getByLabel('Your password').fill('a wrong guess');
    await page.getByRole('button', { name: 'Allow' }).click();
    await expect(page.getByText('The password is wrong.')).toBeVisible();
    await expect(group('Full control of automations')).toBeChecked();
  });

  await test.step('returns access_denied on Deny, and is then over', async () => {
    const request = page.url();
    expect((await answer(page, 'Deny')).searchParams.get('error')).toBe('access_denied');
    await page.goto(request);
    await expect(page.getByRole('heading', { name: 'This request is over' })).toBeVisible();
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
