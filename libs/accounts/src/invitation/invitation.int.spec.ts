import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { DAY } from '@stagedoor/kernel';
import { advanceClock, MailSink, PASSWORD, Person, tokenOf, useServer } from '@stagedoor/testing';

const sink = await MailSink.start();
const server = useServer({ SMTP_URL: sink.url });
const address = () => `${randomUUID()}@example.com`;

async function signUp(invitation, email = address()) {
  const person = Object.assign(new Person(server.url), { email });
  await person.call('account_create', { invitation, name: 'Newcomer', email, password: PASSWORD });
  return person;
}

async function invited(inviter, channel, role = 'moderator') {
  const { id, link } = await inviter.call('invitation_create', { channel, role });
  return { id, token: tokenOf(link) };
}

describe('an invitation by link', () => {
  it('gives one newcomer an account and the role, with an address still to verify', async () => {
    const { owner, channel } = await server.owner();
    const { token } = await invited(owner, channel);
    const attempts = await Promise.allSettled([1, 2, 3].map(() => signUp(token)));
    const [{ value: newcomer }, ...others] = attempts.filter(({ status }) => status === 'fulfilled');

    expect(others).toEqual([]);
    expect(await newcomer.list('channel_list')).toMatchObject([{ id: channel, role: 'Moderator' }]);
    expect(await newcomer.call('account_get')).toMatchObject({ emailVerified: false });
    await newcomer.call('email_verify', { token: tokenOf((await sink.take(newcomer.email, 'Verify')).text) });
    expect(await newcomer.call('account_get')).toMatchObject({ emailVerified: true });
  });

  it('is not used up by an address that is taken, whatever its case and spaces', async () => {
    const { owner, channel } = await server.owner();
    const { token } = await invited(owner, channel);
    await expect(signUp(token, ` ${owner.email.toUpperCase()} `)).rejects.toThrow('Another account has that');
    await expect(signUp(token)).resolves.toBeDefined();
  });

  it('ends when it is withdrawn, when its sender could no longer give it, and after a week', async () => {
    const { owner, channel } = await server.owner();
    const deputy = await server.member(owner, channel, 'administrator');
    const [withdrawn, unbacked, old] = [
      await invited(owner, channel),
      await invited(deputy, channel),
      await invited(owner, channel),
    ];
    await owner.call('invitation_withdraw', { channel, invitation: withdrawn.id });
    await owner.call('member_set_role', { channel, member: deputy.id, role: 'moderator' });
    for (const { token } of [withdrawn, unbacked])
      await expect(signUp(token)).rejects.toThrow('This invitation has');
    advanceClock(7 * DAY);
    await expect(signUp(old.token)).rejects.toThrow('This invitation has');
  });

  it('cannot be for a role with a right that its sender lacks', async () => {
    const { owner, channel } = await server.owner();
    const { id: role } = await owner.call('role_create', {
      channel,
      title: 'Usher',
      rights: ['members:manage'],
    });
    await expect(invited(await server.member(owner, channel, role), channel)).rejects.toMatchObject({
      code: 'role_lacks_right',
    });
  });
});

it('an invitation by mail is shown to nobody else, is for that address, and verifies it', async () => {
  const { owner, channel } = await server.owner();
  const email = address();
  expect(await owner.call('invitation_create', { channel, role: 'viewer', email })).toMatchObject({
    link: null,
  });
  const token = tokenOf((await sink.take(email, 'invites you to “Night Owls”')).text);

  await expect(signUp(token)).rejects.toThrow(`is for ${email}`);
  expect(await (await signUp(token, email)).call('account_get')).toMatchObject({ emailVerified: true });
});

describe('open sign-up', () => {
  const ask = (email) => new Person(server.url).call('sign_up_request', { email });

  it('is off by default', async () => {
    await expect(signUp()).rejects.toThrow('by invitation');
    await expect(ask(address())).rejects.toThrow('by invitation');
  });

  it('once the admin opens it, takes an address only from someone who gets mail there', async () => {
    await (await server.admin()).call('admin_sign_up_set', { open: true });
    const email = address();
    await expect(signUp(undefined, email)).rejects.toThrow('invitation: is required');
    await ask(email);
    const newcomer = await signUp(tokenOf((await sink.take(email, 'Create your')).text), email);
    expect((await newcomer.call('session_get')).person).toMatchObject({ email, admin: false });
  });

  it('cannot be used to flood an inbox', async () => {
    const email = address();
    for (let count = 0; count < 5; count++) await ask(email);
    await expect(ask(email)).rejects.toMatchObject({ code: 'rate_limited' });
  });
});
