import { expect, it } from '@jest/globals';
import { Authenticator, runCommand, tokenOf, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const run = (...args) => runCommand(server.env, 'reset-password', ...args);

it('prints a one-time link while the server runs, which can also drop two-factor', async () => {
  const person = await server.person();
  await Authenticator.enrol(person);
  const [, output] = await run(` ${person.email.toUpperCase()}`, '--drop-two-factor');
  expect(output).toMatch(new RegExp(`^${server.url}/reset\\?token=\\S+$`, 'm'));

  const reset = () =>
    person.call('password_reset', { token: tokenOf(output), password: 'a brand new password' });
  await reset();
  expect(await person.signIn('a brand new password')).toEqual({ awaitsCode: false });
  await expect(reset()).rejects.toMatchObject({ code: 'not_found' });
});

it('names an address that no account has', async () => {
  await server.stop();
  expect(await run('nobody@example.com')).toEqual([1, expect.stringContaining('No account has')]);
});
