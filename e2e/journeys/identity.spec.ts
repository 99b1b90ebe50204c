import { Authenticator } from '@stagedoor/testing/authenticator';
import { IdentityProvider } from '@stagedoor/testing/identity-provider';
import { MailSink } from '@stagedoor/testing/mail-sink';
import { PASSWORD, Person } from '@stagedoor/testing/person';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import {
  answer,
  ask,
  button,
  checkbox,
  confirmWith,
  EMAIL,
  flip,
  openPage,
  proofDialog,
  setUp,
  signIn,
  signOut,
  tickFullControl,
  writeSwitch,
} from '../stage/steps';

const greeting = (page, name = 'Admin') => page.getByRole('heading', { name: `Hello, ${name}` });

async function saveRecoveryCodes(page) {
  const dialog = page.getByRole('dialog', { name: 'Your recovery codes' });
  const codes = (await dialog.locator('pre').innerText()).split('\n');
  await button(dialog, 'I have saved them').click();
  return codes;
}

async function signOutAtHome(page, server) {
  await page.goto(server.url);
  await signOut(page);
}

test('a passkey signs in by itself, and confirms a high-risk consent', async ({ page, start, receiver }) => {
  const server = await start();
  await setUp(page, server);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('WebAuthn.enable');
  const { authenticatorId } = await devTools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });

  await openPage(page, 'Account');
  await button(page, 'Add a passkey').click();
  await button(page, 'Create passkey').click();
  await confirmWith(page);
  expect(await saveRecoveryCodes(page)).toHaveLength(10);
  await signOutAtHome(page, server);

  await test.step('not without its user’s verification', async () => {
    await devTools.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified: false });
    await button(page, 'Sign in with a passkey').click();
    await expect(page.getByText('The browser gave no passkey.')).toBeVisible();
    await devTools.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified: true });
  });

  const signing = page.waitForRequest('**/api/session_finish');
  await button(page, 'Sign in with a passkey').click();
  await expect(greeting(page)).toBeVisible();

  await test.step('its answer does not work twice', async () => {
    const replay = new Person(server.url).call('session_finish', (await signing).postDataJSON());
    await expect(replay).rejects.toMatchObject({ status: expect.any(Number) });
  });

  await ask(page, server, receiver.url('/callback'));
  await tickFullControl(page);
  const callback = await answer(page, 'Allow', async () => {
    await expect(proofDialog(page).getByLabel('Code')).toBeVisible();
    await expect(proofDialog(page).getByLabel('Password')).toHaveCount(0);
    await button(page, 'Use a passkey').click();
  });
  expect(callback.searchParams.has('code')).toBe(true);
});

test('an authenticator code and a recovery code each complete a sign-in, once', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  await openPage(page, 'Account');
  await button(page, 'Add an authenticator app').click();
  await confirmWith(page);
  const dialog = page.getByRole('dialog', { name: 'Add an authenticator app' });
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible();
  const app = new Authenticator(await dialog.locator('pre').innerText());
  await inspect(page, 'authenticator');
  await dialog.getByRole('textbox').fill(app.code());
  await button(dialog, 'Add').click();
  const [recovery] = await saveRecoveryCodes(page);
  await inspect(page, 'account');
  const enter = async (code) => {
    await page.getByLabel('Code').fill(code);
    await button(page, 'Continue').click();
  };

  await signOutAtHome(page, server);
  await signIn(page);
  await expect(page.getByRole('heading', { name: 'One more step' })).toBeVisible();
  await inspect(page, 'second-step');
  const code = app.code(1);
  await enter(`${code.slice(0, 3)} ${code.slice(3)}`);
  await expect(greeting(page)).toBeVisible();

  await signOut(page);
  await signIn(page);
  await enter(code);
  await expect(page.getByText('The code is wrong, or has been used.')).toBeVisible();
  await enter(recovery);
  await openPage(page, 'Account');
  await expect(page.getByText('9 left')).toBeVisible();
});

test('a platform signs in and confirms, and the ticks survive the round trip', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  const platform = await IdentityProvider.start(server.url);
  const { name, issuer, clientId, clientSecret } = platform.entry;
  const atThePlatform = async () => {
    await page.getByLabel('Account', { exact: true }).fill('someone');
    await button(page, 'Continue').click();
  };
  await setUp(page, server);

  await test.step('the admin adds it', async () => {
    await openPage(page, 'Admin');
    await page.getByRole('tab', { name: 'Sign-in providers' }).click();
    await button(page, 'Add a provider').click();
    const dialog = page.getByRole('dialog', { name: 'Add a provider' });
    await dialog.getByLabel('Provider').selectOption('');
    for (const [label, value] of Object.entries({
      Name: name,
      Issuer: issuer,
      'Client ID': clientId,
      'Client secret': clientSecret,
    })) {
      await dialog.getByLabel(label, { exact: true }).fill(value);
    }
    await expect(dialog).toContainText(`${server.url}/sign-in/backstage`);
    await inspect(page, 'provider');
    await button(dialog, 'Save').click();
    await confirmWith(page);
    await expect(page.getByRole('list', { name: 'Providers' })).toContainText(issuer);
  });

  await openPage(page, 'Account');
  await button(page, 'Link Backstage').click();
  await atThePlatform();
  await expect(page.getByRole('list', { name: 'Linked accounts' })).toContainText('someone@example.com');
  await signOutAtHome(page, server);
  await inspect(page, 'sign-in');

  await ask(page, server, receiver.url('/callback'));
  await button(page, 'Sign in with Backstage').click();
  await tickFullControl(page);
  await button(page, 'Allow').click();
  await button(page, 'Confirm with Backstage').click();
  await atThePlatform();
  await expect(checkbox(page, 'Full control of automations')).toBeChecked();
  await expect(writeSwitch(page)).toBeChecked();
  expect((await answer(page, 'Allow')).searchParams.has('code')).toBe(true);
});

test('an address is verified and a password reset by mail, and an account is deleted', async ({
  page,
  start,
}) => {
  const sink = await MailSink.start();
  const server = await start({ SMTP_URL: sink.url });
  const follow = async (to, subject) => page.goto(/^http\S+$/m.exec((await sink.take(to, subject)).text)[0]);
  await setUp(page, server);
  await follow(EMAIL, 'Verify');
  await button(page, 'Verify').click();
  await expect(page.getByRole('status')).toContainText('now your verified address');

  await page.goto(`${server.url}/dashboard/admin`);
  await Promise.all([
    page.waitForResponse('**/api/admin_sign_up_set'),
    flip(page.getByRole('switch', { name: 'Open sign-up' })),
  ]);
  await signOutAtHome(page, server);
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await expect(page.getByRole('heading', { name: 'Reset your password' })).toBeVisible();
  await page.getByLabel('Email').fill(EMAIL);
  await button(page, 'Ask for a link').click();
  await follow(EMAIL, 'Reset');
  await page.getByLabel('New password').fill(PASSWORD);
  await button(page, 'Reset password').click();
  await page.getByRole('link', { name: 'Sign in' }).click();
  await sink.take(EMAIL, 'Your password was reset');

  await page.getByRole('link', { name: 'Create an account' }).click();
  await expect(button(page, 'Send me a link')).toBeVisible();
  await page.getByLabel('Email').fill('new@example.com');
  await button(page, 'Send me a link').click();
  await follow('new@example.com', 'Create your');
  await page.getByLabel('Your name').fill('Newcomer');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(page, 'Create account').click();
  await expect(greeting(page, 'Newcomer')).toBeVisible();

  await openPage(page, 'Account');
  await button(page, 'Delete account').click();
  await button(page.getByRole('dialog'), 'Delete account').click();
  await confirmWith(page);
  await signIn(page, 'new@example.com');
  await expect(page.getByText('The email address or the password is wrong.')).toBeVisible();
});
