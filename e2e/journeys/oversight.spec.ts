import { readFileSync } from 'node:fs';
import { connect } from '@stagedoor/testing/assistant';
import { graphOf } from '@stagedoor/testing/graphs';
import { expect, test } from '../stage/fixtures';
import { inspect } from '../stage/inspect';
import { button, CHANNEL, openPage, otherOwner, personOf, setUp, signIn, signOut } from '../stage/steps';

const groups = ['read', 'chat_send', 'moderation', 'overlays', 'automations'];

test('a person approves a call, pauses all apps, and undoes what one did', async ({ page, start }) => {
  const server = await start();
  await setUp(page, server);
  const person = await personOf(page, server);
  const [{ id: channel }] = await person.list('channel_list');
  const assistant = await connect(person, { channels: [channel], groups, name: 'Claude Code' });
  const call = (tool, input = {}) => assistant.call(tool, { channel, ...input }).catch(({ code }) => code);
  const { id: overlay } = await call('overlay_create', { title: 'Intro' });
  await call('automation_create', { name: 'Greeter', ...graphOf(['manual']) });
  await call('chat_send', { text: 'Hello' });
  await person.call('overlay_rename', { channel, overlay, title: 'My intro' });

  await test.step('a high-risk call waits, and goes through when it is approved', async () => {
    await Promise.all([
      page.waitForResponse('**/api/connection_set_approval'),
      page.getByLabel('Ask me first').selectOption('For high-risk calls'),
    ]);
    const ban = { viewer: 'Troll', reason: 'Spam\u200b' };
    const first = call('chat_ban', ban);
    await page.getByRole('link', { name: '1 to approve' }).click();
    await expect(page.getByRole('article', { name: 'Ban a viewer' })).toContainText(
      '"reason": "Spam\\u200b"',
    );
    await inspect(page, 'approvals');
    await button(page, 'Approve').click();
    const answer = await first;
    expect(answer === 'approval_required' ? await call('chat_ban', ban) : answer).toEqual({
      platform: 'practice',
    });
  });

  await test.step('one button pauses every app, and resumes them', async () => {
    await button(page, `Pause all apps in ${CHANNEL}`).click();
    await expect.poll(() => call('overlay_list')).toBe('paused');
    await button(page, `Resume all apps in ${CHANNEL}`).click();
    await expect.poll(() => call('overlay_list')).toMatchObject({ items: [{}] });
  });

  await test.step('undo shows what it will do, and then what it did', async () => {
    await openPage(page, 'AI & MCP');
    await page.getByRole('link', { name: 'Activity' }).click();
    await expect(page.getByRole('region', { name: 'Rights that it has never used' })).toContainText(
      'time viewers out',
    );
    await inspect(page, 'connection');
    await button(page, 'Undo its changes').click();
    const part = (name) => page.getByRole('region', { name, exact: true }).getByRole('listitem');
    await expect(part('Will be undone')).toHaveText([
      /Remove the automation “Greeter”/,
      /Lift the ban of “Troll”/,
    ]);
    await expect(part('Changed by someone since, and kept')).toHaveText([/“My intro”/]);
    await expect(part('Cannot be undone')).toHaveText(['Send a chat message, once']);
    await inspect(page, 'undo');
    await button(page, 'Undo 2 changes').click();
    await expect(part('Undone')).toHaveCount(2);
    expect(await call('automation_list')).toEqual({ items: [] });
  });
});

test('the admin explores and proves the whole record, and one owner sees nothing of another’s', async ({
  page,
  start,
}) => {
  const server = await start();
  await setUp(page, server);
  const admin = await personOf(page, server);
  const [{ id: channel }] = await admin.list('channel_list');
  const { owner, channel: theirs } = await otherOwner(admin, 'Early Birds');
  const [mine, other] = [
    await connect(admin, { channels: [channel], groups, name: 'Claude Code' }),
    await connect(owner, { channels: [theirs], groups, name: 'Grok' }),
  ];
  const { id: automation } = await mine.call('automation_create', {
    channel,
    name: 'Hush',
    ...graphOf(['manual'], ['chat_timeout', { viewer: 'Troll' }]),
  });
  await mine.call('automation_run', { channel, automation });
  await other.call('chat_read', { channel: theirs }).catch(() => undefined);
  const record = page.getByRole('list', { name: 'Record' });

  await test.step('filters live in the address, and the list keeps up', async () => {
    await openPage(page, 'Record');
    await page.getByLabel('View', { exact: true }).selectOption('The whole server');
    await expect(record).toContainText('“Grok” was not allowed to read chat in Early Birds for Other Owner');
    await inspect(page, 'explorer');
    await page.getByLabel('Outcome').selectOption('Refused');
    await expect(page).toHaveURL(/view=instance&outcome=refused/);
    await page.reload();
    await expect(record.getByRole('listitem')).toHaveCount(1);
    await mine.call('music_skip', { channel }).catch(() => undefined);
    await expect(record.getByRole('listitem')).toHaveCount(2);

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\r\n'),
    ).toHaveLength(3);
    await button(page, 'Clear filters').click();
  });

  await test.step('an effect leads back to its consent, and to what the app could do then', async () => {
    await record.getByRole('button', { name: 'An automation of “Claude Code” timed a viewer out' }).click();
    await expect(page.getByRole('list', { name: 'How it came about' }).getByRole('listitem')).toHaveText([
      /of the run/,
      /created an automation \(“Hush”\)/,
      /By this call/,
      /Admin let “Claude Code” in/,
    ]);
    await inspect(page, 'chain');
    await button(page, 'What could the app do then?').click();
    await expect(page.getByRole('list', { name: CHANNEL }).getByRole('listitem')).toHaveText([
      /Allowed.*Time a viewer out/,
      /Refused.*Read chat/,
    ]);
    await page.screenshot({ path: test.info().outputPath('time-travel.png'), animations: 'disabled' });
  });

  await test.step('the overview counts, and the seals hold', async () => {
    await page.goto(`${server.url}/dashboard/record?view=instance&tab=overview`);
    await expect(page.getByRole('list', { name: 'Totals' }).getByRole('listitem')).toHaveText([
      'Calls5',
      'Refusals2',
      'Errors0',
    ]);
    await inspect(page, 'overview');
    await page.goto(`${server.url}/dashboard/admin?tab=proof`);
    await button(page, 'Verify now').click();
    await expect(page.getByText(/seals over \d+ rows hold/)).toBeVisible();
    await inspect(page, 'proof');
  });

  await test.step('the other owner has their own channel alone', async () => {
    await signOut(page);
    await signIn(page, 'owner@example.com');
    await openPage(page, 'Record');
    await expect(page.getByLabel('View', { exact: true }).getByRole('option')).toHaveText([
      'You and your apps',
      'All in Early Birds',
    ]);
    await page.getByLabel('View', { exact: true }).selectOption('All in Early Birds');
    await expect(record).toContainText('“Grok”');
    await expect(record).not.toContainText(/Claude Code|Night Owls/);
    for (const [query, refusal] of [
      [`view=channel&channel=${channel}`, 'not a member of such a channel'],
      ['view=instance', 'Only an admin'],
    ]) {
      await page.goto(`${server.url}/dashboard/record?${query}`);
      await expect(page.getByRole('alert').filter({ hasText: refusal })).toBeVisible();
      await expect(record).toHaveCount(0);
    }
  });
});
