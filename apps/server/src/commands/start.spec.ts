import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { freePort, freshFolder, ServerProcess } from '@stagedoor/testing';

const store = freshFolder();
const folder = store.env.STAGEDOOR_DATA_DIR;
let server;

beforeAll(async () => {
  server = await new ServerProcess(store.env).ready();
});
afterAll(async () => {
  await server.stop();
  await store.remove();
});

async function failureOf(env, args) {
  const attempt = new ServerProcess({ ...store.env, ...env }, args);
  expect(await attempt.ended).toBe(1);
  expect(attempt.output).not.toMatch(/^\s+at /m);
  return attempt.output;
}

describe('a start', () => {
  it('prints the set-up link on a line of its own, and serves the page', async () => {
    const page = await fetch(server.setupLink);
    expect(page.status).toBe(200);
    expect(page.headers.get('content-security-policy')).toMatch(/script-src 'self'( 'sha256-[^']+')+;/);
    expect(page.headers.get('content-security-policy')).toContain(`frame-ancestors 'none'`);
  });

  it.each(['/healthz', '/readyz'])('answers %s', async (path) => {
    expect((await fetch(server.url + path)).status).toBe(200);
  });

  it('generates a secret that only its user can read', () => {
    expect(statSync(join(folder, 'secret')).mode & 0o077).toBe(0);
  });
});

describe('a start fails in one sentence', () => {
  it('on a taken port, and writes nothing', async () => {
    const { port } = new URL(server.url);
    const other = join(folder, 'other');
    expect(await failureOf({ PORT: port, STAGEDOOR_DATA_DIR: other })).toContain(
      `Port ${port} is already in use`,
    );
    expect(existsSync(other)).toBe(false);
  });

  it.each([
    ['start', 'Stop that one, or set STAGEDOOR_DATA_DIR'],
    ['rebuild', 'Stop that one first'],
    ['verify', 'Verify it there, under Admin › Proof'],
  ])('on a data folder in use (%s), and leaves its holder alone', async (command, advice) => {
    const before = readdirSync(folder);
    expect(await failureOf({}, [command])).toContain(
      `The data folder ${folder} is in use by another Stagedoor. ${advice}`,
    );
    expect(readdirSync(folder)).toEqual(before);
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  });

  it('where rebuild is given a folder with no database, and makes none', async () => {
    const other = join(folder, 'mistyped');
    expect(await failureOf({ STAGEDOOR_DATA_DIR: other }, ['rebuild'])).toContain('holds no database');
    expect(existsSync(other)).toBe(false);
  });

  it('on a bad setting', async () => {
    expect(await failureOf({ PORT: 'eighty' })).toContain('PORT must be');
  });

  it('on a database that is away, without its password', async () => {
    const DATABASE_URL = `postgres://door:hunter2@127.0.0.1:${await freePort()}/door`;
    const output = await failureOf({ DATABASE_URL, STAGEDOOR_SECRET: 's'.repeat(32) });
    expect(output).toMatch(/DATABASE_URL.*ECONNREFUSED/);
    expect(output).not.toContain('hunter2');
  });
});

describe('a server that a signal has stopped', () => {
  it('has ended cleanly', async () => {
    expect(await server.stop('SIGINT')).toBe(0);
    expect(server.output).toContain('Stopping');
  });

  it('starts again in half of its role, and says that no node can do the other half', async () => {
    const half = await new ServerProcess(store.env, ['start', '--role', 'api']).ready();
    await half.stop();
    expect([half.output, server.output].map((said) => said.includes('Leave out --role'))).toEqual([
      true,
      false,
    ]);
  });

  it('refuses another secret for the same data', async () => {
    expect(await failureOf({ STAGEDOOR_SECRET: 's'.repeat(32) })).toContain('root secret is not the one');
  });

  it('refuses a REDIS_URL that the client cannot read', async () => {
    expect(await failureOf({ REDIS_URL: 'redis://:%ff@127.0.0.1' })).toContain('REDIS_URL');
  });

  it('refuses a Redis that is away', async () => {
    expect(await failureOf({ REDIS_URL: `redis://127.0.0.1:${await freePort()}` })).toMatch(
      /REDIS_URL.*ECONNREFUSED/,
    );
  });
});
