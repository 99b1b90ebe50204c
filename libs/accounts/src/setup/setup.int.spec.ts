import { beforeAll, describe, expect, it } from '@jest/globals';
import { PASSWORD, Person, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
let details;
const complete = (changes) => new Person(server.url).call('setup_complete', { ...details, ...changes });

beforeAll(() => {
  const token = new URL(server.running.setupLink).searchParams.get('token');
  details = { token, name: 'Admin', email: 'admin@example.com', password: PASSWORD };
});

describe('the set-up link', () => {
  it('is needed to make the first account', async () => {
    await expect(complete({ token: 'a guess' })).rejects.toThrow('This is not the set-up link.');
  });

  it('is not used up by a password that is too short', async () => {
    await expect(complete({ password: 'short' })).rejects.toThrow('password: must be at least 10 characters');
    expect(await new Person(server.url).call('session_get')).toMatchObject({ setUp: false, person: null });
  });

  it('makes one account, even when it is used several times at once', async () => {
    const verdicts = await Promise.allSettled([1, 2, 3].map((n) => complete({ email: `${n}@example.com` })));
    expect(verdicts.map(({ reason }) => reason?.code).sort()).toEqual(['conflict', 'conflict', undefined]);
    expect(await server.sql('SELECT hash FROM passwords')).toEqual([
      { hash: expect.stringMatching(/^\$argon2id\$/) },
    ]);
  });

  it('is gone after that, also after a restart', async () => {
    await server.start('api');
    expect(server.running.setupLink).toBeUndefined();
    await expect(complete()).rejects.toThrow('has been used');
  });
});
