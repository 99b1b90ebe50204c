import { describe, expect, it } from '@jest/globals';
import { Authenticator, OAuthApp, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const WRONG = { code: 'wrong_credentials' };

async function enrolled() {
  const person = await server.person();
  const app = await Authenticator.enrol(person);
  const signInWith = async (code) => {
    const browser = person.elsewhere();
    await browser.signIn();
    await browser.call('session_finish', { code });
    return (await browser.call('session_get')).person.id;
  };
  return { person, app, signInWith };
}

describe('with two-factor on', () => {
  it('the password is only half a sign-in', async () => {
    const browser = (await enrolled()).person.elsewhere();
    expect(await browser.signIn()).toEqual({ awaitsCode: true });
    await expect(browser.call('channel_list')).rejects.toMatchObject({ code: 'sign_in_required' });
  });

  it('a code without the password is nothing', async () => {
    const { person, app } = await enrolled();
    await expect(person.elsewhere().call('session_finish', { code: app.code(1) })).rejects.toMatchObject({
      status: 401,
    });
  });

  it('the password does not confirm a high-risk consent, and a code does', async () => {
    const { person, app } = await enrolled();
    const channels = [{ id: await person.createChannel(), write: true }];
    const request = await (await OAuthApp.register(server.url)).ask(person);
    const allow = () => person.call('consent_allow', { request, groups: ['automations_admin'], channels });
    await expect(person.confirm(request)).rejects.toThrow('With two-factor on');
    await expect(allow()).rejects.toMatchObject({ code: 'confirmation_required' });

    await person.call('identity_confirm', { request, code: app.code(1) });
    await expect(allow()).resolves.toHaveProperty('redirect');
  });

  it('devices that signed in with the password alone are signed out', async () => {
    const person = await server.person();
    const other = person.elsewhere();
    await other.signIn();
    await Authenticator.enrol(person);
    expect(await other.call('session_get')).toMatchObject({ person: null });
  });
});

describe('an authenticator code', () => {
  it('may have spaces in it', async () => {
    const { person, app, signInWith } = await enrolled();
    expect(await signInWith(` ${app.code(1).replace(/^.../, '$&\u00a0')} `)).toBe(person.id);
  });

  it('works once, even in parallel', async () => {
    const { app, signInWith } = await enrolled();
    const code = app.code(1);
    const attempts = await Promise.allSettled([1, 2, 3].map(() => signInWith(code)));
    expect(attempts.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  it('is not accepted from another time', async () => {
    const { app, signInWith } = await enrolled();
    await expect(signInWith(app.code(5))).rejects.toMatchObject(WRONG);
  });

  it('can be guessed at ten times in a quarter of an hour', async () => {
    const { person, app, signInWith } = await enrolled();
    for (let guess = 0; guess < 10; guess++) {
      await expect(person.call('identity_confirm', { code: app.code(10 + guess) })).rejects.toMatchObject(
        WRONG,
      );
    }
    await expect(signInWith(app.code(1))).rejects.toMatchObject({ code: 'rate_limited' });
  });
});

describe('a recovery code', () => {
  it('works once, however it is cased and dashed', async () => {
    const { person, app, signInWith } = await enrolled();
    const [code] = app.recoveryCodes;
    expect(await signInWith(code.toUpperCase().replaceAll('-', ' '))).toBe(person.id);
    await expect(signInWith(code)).rejects.toMatchObject(WRONG);
    expect(await person.call('account_get')).toMatchObject({ recoveryCodes: 9 });
  });

  it('is void once new ones are made, and is no good for another person', async () => {
    const [{ person, app, signInWith }, other] = [await enrolled(), await enrolled()];
    await expect(signInWith(other.app.recoveryCodes[0])).rejects.toMatchObject(WRONG);
    await person.call('identity_confirm', { code: app.recoveryCodes[0] });
    await person.call('recovery_codes_renew');
    await expect(signInWith(app.recoveryCodes[1])).rejects.toMatchObject(WRONG);
  });
});

it('changing a second factor needs a fresh confirmation', async () => {
  const { person, app } = await enrolled();
  const [{ id: factor }] = (await person.call('account_get')).factors;
  for (const [operation, input] of [
    ['authenticator_begin'],
    ['authenticator_add', { ticket: 'any', code: '' }],
    ['passkey_begin'],
    ['passkey_add', { name: 'Key', passkey: { id: 'x' } }],
    ['recovery_codes_renew'],
    ['factor_remove', { factor }],
  ]) {
    await expect(person.call(operation, input)).rejects.toMatchObject({ code: 'confirmation_required' });
  }
  await person.call('identity_confirm', { code: app.code(1) });
  await person.call('factor_remove', { factor });
  expect(await person.elsewhere().signIn()).toEqual({ awaitsCode: false });
});

it('what is not a passkey’s answer is refused in words', async () => {
  const person = await server.person();
  await person.confirm();
  await expect(person.call('passkey_add', { name: 'Key', passkey: { id: 'x' } })).rejects.toMatchObject(
    WRONG,
  );
  await expect(person.call('session_finish', { passkey: { id: 'x' } })).rejects.toMatchObject(WRONG);
});
