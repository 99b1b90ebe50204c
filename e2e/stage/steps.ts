import { expect } from '@playwright/test';
import { PASSWORD } from '@stagedoor/testing/person';

export const EMAIL = 'admin@example.com';
export const CHANNEL = 'Night Owls';

/** Opens the set-up link, creates an account and a channel, and returns the address that the dashboard shows. */
export async function setUp(page, server) {
  await page.goto(server.setupLink);
  await page.getByLabel('Your name').fill('Admin');
  await page.getByLabel('Email').fill(EMAIL);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Create account' }).click();

  await page.getByLabel('Channel name').fill(CHANNEL);
  await page.getByRole('button', { name: 'Create channel' }).click();
  await page.getByRole('link', { name: 'Connect an assistant' }).click();
  return page.getByText(/^http\S+\/mcp$/).innerText();
}

export async function signIn(page) {
  await page.getByLabel('Email').fill(EMAIL);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

export async function tickFullControl(page) {
  await page.getByRole('checkbox', { name: 'Full control of automations' }).check();
  await flip(page.getByRole('switch', { name: `Write & change in ${CHANNEL}` }));
  await page.getByLabel('Your password').fill(PASSWORD);
}

/** Presses Allow or Deny, and returns the address to which the browser comes back. */
export async function answer(page, name) {
  const callback = page.waitForRequest((request) => new URL(request.url()).searchParams.has('iss'));
  await page.getByRole('button', { name, exact: true }).click();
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
