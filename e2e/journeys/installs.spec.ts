import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstConnection } from '../stage/first-connection';
import { expect, test } from '../stage/fixtures';
import { OUTSIDE_NPM as env, Program } from '../stage/program';
import { copySource, ROOT } from '../stage/source-copy';

const MINUTES = 60_000;

const run = (cwd, command, ...args) => new Program(command, args, { cwd, env }).succeeds();
let scratch;
const scratches = [];

test.describe.configure({ timeout: 15 * MINUTES });
test.beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), 'stagedoor-install-'));
  scratches.push(scratch);
});
// Not after each, which comes before the installed command has rebuilt its views.
test.afterAll(() => {
  for (const folder of scratches) rmSync(folder, { recursive: true, force: true });
});

/** A repository with the working tree as its one commit, so that what is not yet committed is tested too. */
async function repository() {
  const folder = await copySource(join(scratch, 'repository'));
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-m',
    'All',
  );
  return folder;
}

async function install(source) {
  const project = join(scratch, 'project');
  mkdirSync(project);
  await run(project, 'npm', 'init', '--yes');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  return join(project, 'node_modules/.bin/stagedoor');
}

test('the packed tarball runs the first connection', async ({ page, start, receiver }) => {
  await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
  await run(
    scratch,
    'npm',
    'install',
    '--global',
    '--prefix',
    scratch,
    '--no-audit',
    '--no-fund',
    `./${readdirSync(scratch)[0]}`,
  );
  const command = join(scratch, 'bin/stagedoor');
  await firstConnection(page, await start({}, command), receiver);
});

test('an install from a git URL runs the first connection', async ({ page, start, receiver }) => {
  const command = await install(`git+file://${await repository()}`);
  await firstConnection(page, await start({}, command), receiver);
});

test('npm start, as the only command in a fresh clone, runs the first connection', async ({
  page,
  receiver,
}) => {
  const settings = {
    PORT: '0',
    STAGEDOOR_DATA_DIR: join(scratch, 'data'),
    STAGEDOOR_ALLOW_HOSTS: '127.0.0.1',
  };
  const cwd = await repository();
  const npm = new Program('npm', ['start'], { cwd, env: { ...env, ...settings }, detached: true });
  try {
    const setupLink = await npm.prints(/^http\S+\/setup\?token=\S+$/m, 10 * MINUTES);
    await firstConnection(page, { setupLink, url: new URL(setupLink).origin }, receiver);
    expect(await run(cwd, 'git', 'status', '--porcelain')).toBe('');
  } finally {
    // To its whole group, as Ctrl-C does.
    process.kill(-npm.child.pid, 'SIGINT');
    await npm.stop();
  }
});
