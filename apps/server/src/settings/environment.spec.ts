import { describe, expect, it } from '@jest/globals';
import { readEnvironment } from './environment';

it('with nothing set, it listens on loopback and reaches no private host', () => {
  expect(readEnvironment({})).toMatchObject({
    PORT: 4700,
    HOST: '127.0.0.1',
    STAGEDOOR_ALLOW_HOSTS: [],
    STAGEDOOR_CALLS_PER_MINUTE: 600,
    STAGEDOOR_WRITES_PER_MINUTE: 30,
    STAGEDOOR_REFRESH_GRACE_SECONDS: 300,
    STAGEDOOR_ACTIVITY_DAYS: 90,
  });
});

it.each([
  ['PORT', ' 8080\r', 8080],
  ['PORT', '', 4700],
  ['PUBLIC_URL', 'https://Door.Example.com:443/', 'https://door.example.com'],
  ['STAGEDOOR_ALLOW_HOSTS', 'OBS.lan, ,', [{ name: 'obs.lan' }]],
  ['STAGEDOOR_WRITES_PER_MINUTE', '0.5', 0.5],
])('%s=%j is read as it was meant', (name, typed, value) => {
  expect(readEnvironment({ [name]: typed })[name]).toEqual(value);
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['PUBLIC_URL', 'door.example.com'],
  ['PUBLIC_URL', 'http://door.example.com'],
  ['PUBLIC_URL', 'https://example.com/door'],
  ['DATABASE_URL', 'mysql://db/door'],
  ['REDIS_URL', 'localhost:6379'],
  ['STAGEDOOR_SECRET', 'short'],
  ['STAGEDOOR_ALLOW_HOSTS', 'http://obs.lan'],
  ['STAGEDOOR_CALLS_PER_MINUTE', '0'],
  ['STAGEDOOR_CALLS_PER_MINUTE', '1,000'],
  ['STAGEDOOR_REFRESH_GRACE_SECONDS', '0'],
  ['STAGEDOOR_ACTIVITY_DAYS', '-1'],
])('%s=%s stops the start with a message that names it', (name, typed) => {
  expect(() => readEnvironment({ [name]: typed })).toThrow(new RegExp(`^${name} must`));
});

describe.each([
  ['DATABASE_URL', 'postgres'],
  ['REDIS_URL', 'redis'],
  ['SMTP_URL', 'smtps'],
])('a password in %s', (name, scheme) => {
  const read = (password) =>
    readEnvironment({ [name]: `${scheme}://door:${password}@db/0`, STAGEDOOR_SECRET: 's'.repeat(32) });

  it.each(['ab/cd+e=', '12/34', '/abc', 'se#cret', '12#34', 'se?cret', '12?34', '?abc', '50%off'])(
    'is refused as %s, with the way to write it',
    (password) => {
      expect(() => read(password)).toThrow(new RegExp(`^${name} must .* / as %2F`));
      expect(read(encodeURIComponent(password))[name]).toContain(encodeURIComponent(password));
    },
  );
});

it('DATABASE_URL may name a socket', () => {
  const DATABASE_URL = 'postgres://door@/door?host=/run/postgresql';
  expect(readEnvironment({ DATABASE_URL, STAGEDOOR_SECRET: 's'.repeat(32) })).toMatchObject({ DATABASE_URL });
});

it('DATABASE_URL needs a secret', () => {
  expect(() => readEnvironment({ DATABASE_URL: 'postgres://db/door' })).toThrow(
    'STAGEDOOR_SECRET is required',
  );
});
