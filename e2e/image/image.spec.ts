import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstConnection } from '../stage/first-connection';
import { expect, test } from '../stage/fixtures';
import { OUTSIDE_NPM, Program } from '../stage/program';
import { copySource, ROOT } from '../stage/source-copy';

const DOCKER = join(ROOT, 'docker');
const SETTINGS = {
  PUBLIC_URL: 'https://door.example.com',
  STAGEDOOR_SECRET: 's'.repeat(32),
  POSTGRES_PASSWORD: 'password',
};
const dockerfile = readFileSync(join(DOCKER, 'Dockerfile'), 'utf8');
let folder;

test.afterAll(() => folder && rmSync(folder, { recursive: true }));

function compose(settings) {
  const env = { PATH: process.env.PATH, ...settings };
  return new Program('docker-compose', ['--env-file', '/dev/null', 'config', '--format', 'json'], {
    cwd: DOCKER,
    env,
  });
}

test('the Compose file is valid, publishes only the proxy, and believes only it', async () => {
  const { services } = JSON.parse(await compose(SETTINGS).succeeds());

  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['proxy']);
  expect(services.api.environment.STAGEDOOR_PROXIES).toBe(services.proxy.networks.default.ipv4_address);
  expect(existsSync(join(services.api.build.context, services.api.build.dockerfile))).toBe(true);
});

test('the Compose file has no secret of its own to fall back on', async () => {
  for (const name of Object.keys(SETTINGS)) {
    const tool = compose({ ...SETTINGS, [name]: '' });
    expect((await tool.ended)[0]).not.toBe(0);
    expect(tool.output).toContain(`Set ${name}`);
  }
});

test('what the image’s build makes runs the first connection, on the image’s Node', async ({
  page,
  start,
  receiver,
}) => {
  // It installs and builds, as the ways to install do.
  test.slow();
  expect(dockerfile).toContain(`FROM node:${parseInt(process.versions.node)}-slim`);
  expect(dockerfile).toMatch(/^RUN \/source\/docker\/build [^]*^USER node$/m);
  folder = mkdtempSync(join(tmpdir(), 'stagedoor-image-'));
  const [source, built] = [await copySource(join(folder, 'source')), join(folder, 'built')];
  await new Program(join(source, 'docker/build'), [built], { env: OUTSIDE_NPM }).succeeds();

  expect(existsSync(join(built, 'node_modules/next'))).toBe(false);
  await firstConnection(
    page,
    await start({ NODE_ENV: 'production' }, join(built, 'dist/stagedoor.js')),
    receiver,
  );
});
