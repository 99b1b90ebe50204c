import { describe, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { connect, eventually, MailSink, useServer } from '@stagedoor/testing';

const sink = await MailSink.start();
const server = useServer({ SMTP_URL: sink.url });

async function connected(prepare = () => undefined, name) {
  const { owner, channel } = await server.owner();
  await prepare(owner);
  return { owner, assistant: await connect(owner, { channels: [channel], name }) };
}

const outboxEmpties = () =>
  eventually(async () => expect(await server.sql('SELECT 1 FROM mails')).toEqual([]));

it('a new connection sends a notice, under the bell and by mail, with the app’s name as text', async () => {
  const name = 'Zoë\r\nBcc: other@example.com';
  const { owner, assistant } = await connected(undefined, name);
  const title = '“Zoë  Bcc: other@example.com” was connected';
  const { items, unread } = await owner.call('notice_list');
  expect([unread, items]).toMatchObject([1, [{ kind: 'connection_made', locked: false, title }]]);
  expect(await sink.take(owner.email, 'was connected')).toMatchObject({
    to: [owner.email],
    text: expect.stringContaining(
      `${server.url}/dashboard/settings/ai/connection?id=${assistant.connection}`,
    ),
  });

  await owner.call('notice_mark_read', { notices: [items[0].id] });
  expect(await owner.call('notice_list')).toMatchObject({ unread: 0 });
  await expect((await server.person()).call('notice_delete', { notice: items[0].id })).rejects.toMatchObject({
    code: 'not_found',
  });
  await owner.call('notice_delete', { notice: items[0].id });
  expect(await owner.list('notice_list')).toEqual([]);
});

it('an ordinary kind can be muted', async () => {
  const { owner } = await connected((person) =>
    person.call('notice_mute', { kind: 'connection_made', muted: true }),
  );
  await outboxEmpties();
  expect([...(await owner.list('notice_list')), ...sink.to(owner.email)]).toEqual([]);
});

it('a locked notice cannot be muted or deleted', async () => {
  const { owner, assistant } = await connected();
  await expect(owner.call('notice_mute', { kind: 'security_revocation', muted: true })).rejects.toThrow(
    'cannot be muted',
  );
  await owner.call('connection_disown', { connection: assistant.connection });
  await sink.take(owner.email, 'was cut off');
  const [{ id: notice }] = await owner.list('notice_list');
  await expect(owner.call('notice_delete', { notice })).rejects.toThrow('cannot be deleted');
});

describe('a mail that the server refuses', () => {
  async function refusedWith(...codes) {
    const warn = jest.spyOn(Logger.prototype, 'warn').mockReturnValue();
    const { owner } = await connected(({ email }) => sink.refusals.set(email, codes));
    await outboxEmpties();
    const log = warn.mock.calls.join();
    warn.mockRestore();
    expect(log).not.toContain(owner.email);
    expect((await (await server.admin()).call('admin_health')).jobs).toMatchObject([{ job: 'mail-deliver' }]);
    return { log, delivered: sink.to(owner.email).length };
  }

  it('for the moment is tried again, and arrives once', async () => {
    expect(await refusedWith(451, 421)).toMatchObject({
      log: expect.stringContaining('reply 451'),
      delivered: 1,
    });
  });

  it('for good is given up', async () => {
    expect(await refusedWith(550)).toMatchObject({ log: expect.stringContaining('reply 550'), delivered: 0 });
  });
});
