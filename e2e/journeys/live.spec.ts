import { FakeTwitch, TWITCH_APP } from '@stagedoor/testing/fake-twitch';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import {
  ask,
  button,
  CHANNEL,
  checkbox,
  confirmWith,
  openPage,
  openTab,
  personOf,
  setUp,
} from '../stage/steps';

async function addRule(page, kind, fields, then = undefined) {
  await openTab(page, 'Bot');
  await button(page, 'Add a rule').click();
  await page.getByLabel('Kind').selectOption(kind);
  for (const [label, value] of Object.entries(fields))
    await page.getByRole('textbox', { name: label }).fill(value);
  await then?.();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

const messages = (page) => page.getByRole('region', { name: 'Messages' });

async function write(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text);
  await button(page, 'Send').click();
}

test('a person tries the bot, moderation and a test event with no platform and no assistant', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await setUp(page, server);
  await addRule(page, 'Command', { Command: '!hug', Message: '{{user}} hugs {{target}}' }, () =>
    inspect(page, 'rule-form'),
  );
  await addRule(page, 'Word filter', {
    'Words and phrases': 'spoiler, buy followers\n',
    Warning: 'Not here, {{user}}.',
  });
  await addRule(page, 'Event reply', { Message: 'Welcome, {{user}}!' }, () =>
    checkbox(page, 'React to tests too').check(),
  );
  await inspect(page, 'bot');

  await openTab(page, 'Events');
  await button(page, 'Fire a test').click();
  await button(page, 'Fire').click();
  await expect(page.getByRole('list', { name: 'Events' })).toContainText('“TestViewer” followed');

  await openTab(page, 'Chat');
  await expect(messages(page)).toContainText('[Test] Welcome, TestViewer!');
  await page.getByLabel('Write as').selectOption('A practice viewer');
  await write(page, '!hug <img src=x onerror=alert(1)>');
  await expect(messages(page)).toContainText('Viewer hugs <img');
  await write(page, 'A SPOILER!');
  await expect(messages(page).getByRole('listitem').filter({ hasText: 'SPOILER' })).toContainText('Deleted');
  await expect(messages(page)).toContainText('Not here, Viewer.');
  await inspect(page, 'chat');

  await button(page, 'Choices for the message by Viewer').first().click();
  await page.getByRole('menuitem', { name: 'Ban…' }).click();
  await button(page, 'Ban').click();
  await write(page, 'Let me in');
  await expect(page.getByText('That viewer is banned')).toBeVisible();
  await button(page, 'Bans').click();
  await button(page, 'Unban').click();
  await expect(page.getByText('Nobody is banned here')).toBeVisible();
  await button(page, 'Close').click();
  await page.getByLabel('Search chat').fill('hugs');
  await expect(messages(page).getByRole('listitem')).toHaveCount(1);

  await test.step('a saved phrase with a comma stays whole when its filter is edited', async () => {
    const person = await personOf(page, server);
    const settings = { type: 'word_filter', words: ['oh, dear'], action: 'delete', warning: 'Cheer up.' };
    const { id } = await person.call('bot_rule_create', { channel: CHANNEL, settings });
    await openTab(page, 'Bot');
    await button(page.getByRole('article').filter({ hasText: 'Cheer up.' }), 'Edit').click();
    await page.getByRole('textbox', { name: 'Words and phrases' }).fill('oh, dear\nalas, woe');
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    const rules = await person.list('bot_rule_list', { channel: CHANNEL });
    expect(rules.find((rule) => rule.id === id).settings.words).toEqual(['oh, dear', 'alas', 'woe']);
  });

  await test.step('the consent page states what a test can still do', async () => {
    await ask(page, server, receiver.url('/callback'));
    await expect(
      page.getByText(/really post in your chat, with \[Test\] in front, even without Send chat/),
    ).toBeVisible();
    await inspect(page, 'consent-live');
  });
});

test('the admin enters the Twitch app, a channel connects, and a revoked token shows', async ({
  page,
  start,
}) => {
  const twitch = await FakeTwitch.start();
  twitch.stream = { title: 'Late night jazz', game_name: 'Music', viewer_count: 128, started_at: new Date() };
  await page.route('https://id.twitch.tv/**', (route) => {
    const { searchParams } = new URL(route.request().url());
    const location = `${searchParams.get('redirect_uri')}?code=7&state=${searchParams.get('state')}`;
    return route.fulfill({ status: 302, headers: { location } });
  });
  await setUp(page, await start(twitch.env));

  await openPage(page, 'Admin');
  await page.getByRole('tab', { name: 'Twitch' }).click();
  await page.getByLabel('Client ID').fill(TWITCH_APP.clientId);
  await page.getByLabel('Client secret').fill(` ${TWITCH_APP.clientSecret} `);
  await inspect(page, 'twitch-app');
  await button(page, 'Check and save').click();
  await confirmWith(page);
  await expect(page.getByText('Set up', { exact: true })).toBeVisible();

  await openTab(page, 'Platforms');
  await button(page, 'Connect Twitch').click();
  await expect(page.getByRole('list', { name: 'Stream' })).toContainText(
    /Late night jazz.*128 watching.*Live/,
  );
  twitch.events.notify('7', 'channel.raid', { from_broadcaster_user_name: 'Raider', viewers: 1200 });
  twitch.events.notify('7', 'channel.cheer', { is_anonymous: true, bits: 100, message: 'For the piano' });
  await openTab(page, 'Events');
  await expect(page.getByRole('list', { name: 'Events' })).toContainText(
    '“Raider” raided with 1,200 viewers',
  );
  await inspect(page, 'events');

  twitch.events.revoke('7', 'authorization_revoked');
  await openTab(page, 'Platforms');
  await expect(page.getByText('Needs reconnection')).toBeVisible();
  await inspect(page, 'platforms');
  await button(page, 'Connect again').click();
  await expect(page.getByText('Connected', { exact: true })).toBeVisible();
});
