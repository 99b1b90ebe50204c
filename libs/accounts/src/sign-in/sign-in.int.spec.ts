import { describe, expect, it } from '@jest/globals';
import { DAY, MINUTE } from '@stagedoor/kernel';
import { advanceClock, PASSWORD, Person, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const signIn = (email, password = PASSWORD) =>
  new Person(server.url).call('session_start', { email, password });

async function cookieFor({ email }) {
  const body = JSON.stringify({ email, password: PASSWORD });
  return (await new Person(server.url).post('session_start', body)).headers.get('set-cookie');
}

describe('signing in', () => {
  it('takes an address whatever its case and the spaces around it', async () => {
    await server.person('owl@example.com');
    await expect(signIn(' Owl@Example.COM ')).resolves.toEqual({ awaitsCode: false });
  });

  it('answers a wrong password and an unknown address alike', async () => {
    const { email } = await server.person();
    const refusal = { status: 401, detail: 'The email address or the password is wrong.' };
    await expect(signIn(email, 'wrong')).rejects.toMatchObject(refusal);
    await expect(signIn('nobody@example.com')).rejects.toMatchObject(refusal);
  });

  it('checks ten guesses, even parallel ones, and then none for a quarter of an hour', async () => {
    const { email } = await server.person();
    const guesses = await Promise.allSettled(
      Array.from({ length: 14 }, (_, n) => signIn(email, `guess ${n}`)),
    );
    expect(guesses.filter(({ reason }) => reason.code === 'wrong_credentials')).toHaveLength(10);
    await expect(signIn(email)).rejects.toMatchObject({ status: 429, retryAfterSeconds: expect.any(Number) });

    advanceClock(15 * MINUTE);
    await expect(signIn(email)).resolves.toEqual({ awaitsCode: false });
  });

  it('does not count right passwords as guesses', async () => {
    const { email } = await server.person();
    for (let count = 0; count < 11; count++)
      await expect(signIn(email)).resolves.toEqual({ awaitsCode: false });
  });

  it('counts guesses at a confirmation too', async () => {
    const person = await server.person();
    await Promise.allSettled(
      Array.from({ length: 10 }, () => person.call('identity_confirm', { password: 'x' })),
    );
    await expect(person.call('identity_confirm', { password: PASSWORD })).rejects.toMatchObject({
      status: 429,
    });
  });
});

describe('a session', () => {
  it('has a cookie that scripts and other sites cannot use', async () => {
    expect(await cookieFor(await server.person())).toMatch(/; HttpOnly; SameSite=Lax$/);
  });

  it('ends on the server at sign-out, so a copy of its cookie is worthless', async () => {
    const [cookie] = (await cookieFor(await server.person())).split(';');
    const call = (operation) =>
      fetch(`${server.url}/api/${operation}`, { method: 'POST', headers: { origin: server.url, cookie } });

    expect((await call('channel_list')).status).toBe(200);
    await call('session_end');
    expect((await call('channel_list')).status).toBe(401);
  });

  it('outlives a restart, but not 30 days', async () => {
    const person = await server.person();
    await server.start('api');
    expect(await person.list('login_connections')).toMatchObject([{ account: person.email }]);

    advanceClock(30 * DAY);
    await expect(person.call('login_connections')).rejects.toMatchObject({ code: 'sign_in_required' });
  });
});
