import { expect } from '@playwright/test';
import { OAuthApp } from '@stagedoor/testing/oauth-app';
import { PASSWORD, Person, tokenOf } from '@stagedoor/testing/person';

export const EMAIL = 'admin@example.com';
export const CHANNEL = 'Night Owls';

/** Signs the browser in to a new account with a channel, and returns the address that the dashboard shows. */
export async function setUp(page, server) {
  const call = (operation, data) =>
    page.request.post(`${server.url}/api/${operation}`, {
      data,
      headers: { origin: server.url },
      failOnStatusCode: true,
    });
  await call('setup_complete', {
    token: tokenOf(server.setupLink),
    name: 'Admin',
    email: EMAIL,
    password: PASSWORD,
  });
  await call('channel_create', { name: CHANNEL });
  await page.goto(`${server.url}/dashboard/settings/ai`);
  return shownAddress(page);
}

export const shownAddress = (page) => page.getByText(/^http\S+\/mcp$/).innerText();
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const checkbox = (scope, name) => scope.getByRole('checkbox', { name, exact: true });
export const writeSwitch = (scope, channel = CHANNEL) =>
  scope.getByRole('switch', { name: `Write & change in ${channel}` });
export const proofDialog = (page) => page.getByRole('dialog', { name: 'Confirm that it is you' });

export async function signIn(page, email = EMAIL) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(page, 'Sign in').click();
}

export async function signOut(page) {
  await button(page, 'Your account').click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
}

export async function confirmWith(page, label = 'Password', proof = PASSWORD) {
  await proofDialog(page).getByLabel(label, { exact: true }).fill(proof);
  await button(proofDialog(page), 'Confirm').click();
}

/** Sends the browser to the consent page for a new app. */
export async function ask(page, server, redirect, { name = 'Test Assistant', scope = 'read' } = {}) {
  const app = await OAuthApp.register(server.url, { client_name: name }, redirect);
  await page.goto(app.authorizeUrl({ scope }));
  return app;
}

export function tickFullControl(page) {
  return checkbox(page, 'Full control of automations').check();
}

/** Presses Allow or Deny, does what it then takes, and returns the address to which the browser comes back. */
export async function answer(page, name, then = undefined) {
  const callback = page.waitForRequest((request) => new URL(request.url()).searchParams.has('iss'));
  await button(page, name).click();
  await then?.(page);
  await page.waitForURL(({ pathname }) => pathname !== '/consent');
  return new URL((await callback).url());
}

export async function flip(toggle) {
  const before = await toggle.isChecked();
  await toggle.press('Space');
  await expect(toggle).toBeChecked({ checked: !before });
}

export function openPage(page, name) {
  return page.getByRole('navigation').getByRole('link', { name }).click();
}

export async function openTab(page, name) {
  await openPage(page, CHANNEL);
  await page.getByRole('tab', { name }).click();
}

/** The browser's own person, for what is quicker to arrange through the API. */
export async function personOf(page, server) {
  const person = new Person(server.url);
  for (const { name, value } of await page.context().cookies()) person.cookies.set(name, value);
  return person;
}

/** Someone else, who owns a channel. */
export async function otherOwner(admin, name) {
  const { link } = await admin.call('admin_person_invite');
  const owner = new Person(admin.origin);
  await owner.call('account_create', {
    invitation: tokenOf(link),
    name: 'Other Owner',
    email: 'owner@example.com',
    password: PASSWORD,
  });
  return { owner, channel: await owner.createChannel(name) };
}
