import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@stagedoor/kernel';
import {
  advanceClock,
  Authenticator,
  MailSink,
  PASSWORD,
  Person,
  tokenOf,
  useServer,
} from '@stagedoor/testing';

const sink = await MailSink.start();
const server = useServer({ SMTP_URL: sink.url });
const NEW = 'a brand new password';
const signedIn = async (person) => (await person.call('session_get')).person !== null;
const linkTo = async (email, subject) => tokenOf((await sink.take(email, subject)).text);

async function verified() {
  const person = await server.person();
  await person.call('email_change', { email: person.email });
  await person.call('email_verify', { token: await linkTo(person.email, 'Verify') });
  return person;
}

async function resetToken(person, typed = person.email) {
  await person.elsewhere().call('password_forgot', { email: typed });
  return linkTo(person.email, 'Reset');
}

const reset = (token) => new Person(server.url).call('password_reset', { token, password: NEW });

it('changing the password needs a fresh confirmation, and signs the other devices out', async () => {
  const person = await server.person();
  const other = person.elsewhere();
  await other.signIn();
  await expect(person.call('password_change', { password: NEW })).rejects.toMatchObject({
    code: 'confirmation_required',
  });
  await person.confirm();
  await person.call('password_change', { password: NEW });

  expect([await signedIn(person), await signedIn(other)]).toEqual([true, false]);
  await expect(other.signIn()).rejects.toMatchObject({ code: 'wrong_credentials' });
  await other.signIn(NEW);
});

describe('a reset link', () => {
  it('is sent whatever the case and spaces of the address, works once, and signs every device out', async () => {
    const person = await verified();
    const token = await resetToken(person, ` ${person.email.toUpperCase()} `);
    await reset(token);

    expect(await signedIn(person)).toBe(false);
    await person.signIn(NEW);
    await expect(reset(token)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('is void after an hour, once the password has changed, and when it is cut short', async () => {
    const person = await verified();
    const early = await resetToken(person);
    await person.confirm();
    await person.call('password_change', { password: PASSWORD });
    await expect(reset(early)).rejects.toThrow('out of date');

    const late = await resetToken(person);
    await expect(reset(late.slice(0, -9))).rejects.toThrow('cut short');
    advanceClock(HOUR);
    await expect(reset(late)).rejects.toThrow('has expired');
  });

  it('does not go to an unknown or unverified address, and the answer does not tell', async () => {
    const [unverified, witness] = [await server.person(), await verified()];
    for (const email of [unverified.email, 'nobody@example.com']) {
      expect(await witness.call('password_forgot', { email })).toEqual({});
    }
    await resetToken(witness);
    expect([...sink.to(unverified.email), ...sink.to('nobody@example.com')]).toEqual([]);
  });

  it('leaves two-factor on, unless the admin made it to drop that', async () => {
    const [person, admin] = [await verified(), await server.admin()];
    await Authenticator.enrol(person);
    await reset(await resetToken(person));
    expect(await person.signIn(NEW)).toEqual({ awaitsCode: true });

    await admin.confirm();
    await reset(
      tokenOf((await admin.call('admin_person_reset', { person: person.id, dropTwoFactor: true })).link),
    );
    expect(await person.signIn(NEW)).toEqual({ awaitsCode: false });
    expect(await person.call('account_get')).toMatchObject({ factors: [], recoveryCodes: 0 });
  });
});

it('a change of address that was begun before a password reset is void', async () => {
  const person = await verified();
  await person.confirm();
  await person.call('email_change', { email: 'thief@example.com' });
  await reset(await resetToken(person));
  await person.signIn(NEW);
  await expect(
    person.call('email_verify', { token: await linkTo('thief@example.com', 'Verify') }),
  ).rejects.toThrow('out of date');
});

it('changing the address needs a fresh confirmation and the link, and the old address is told', async () => {
  const [person, stranger] = [await server.person(), await server.person()];
  const email = `${randomUUID()}@example.com`;
  await expect(person.call('email_change', { email })).rejects.toMatchObject({
    code: 'confirmation_required',
  });
  await person.confirm();
  await person.call('email_change', { email });
  expect(await person.call('account_get')).toMatchObject({ email: person.email });

  const token = await linkTo(email, 'Verify');
  await expect(stranger.call('email_verify', { token })).rejects.toThrow('another account');
  await person.call('email_verify', { token });
  expect(await person.call('account_get')).toMatchObject({ email, emailVerified: true });
  await sink.take(person.email, `is now ${email}`);
});
