import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import './ready.js';
import { QUIET_TOOLS, ROOT } from './workspace/run.js';

const esbuild = await import('esbuild');
const { OVERLAY_BUNDLE, SERVER_BUNDLE } = await import('./workspace/bundle.js');

// Next serves the pages and passes all else on to the server, so the browser still sees one origin.
const port = Number(process.env.PORT ?? 4700);
const env = { STAGEDOOR_DATA_DIR: join(ROOT, '.data'), ...process.env, ...QUIET_TOOLS };

rmSync(join(ROOT, 'dist/.stamp'));
// The server as one file, so that there is one to watch.
for (const bundle of [{ ...SERVER_BUNDLE, splitting: false }, OVERLAY_BUNDLE])
  await (await esbuild.context(bundle)).watch();

const children = [
  spawn(process.execPath, ['--watch-path=dist/stagedoor.js', 'dist/stagedoor.js', 'start'], {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...env, PORT: String(port + 1), PUBLIC_URL: `http://localhost:${port}` },
  }),
  spawn(
    process.execPath,
    [join(ROOT, 'node_modules/next/dist/bin/next'), 'dev', '-H', '127.0.0.1', '-p', `${port}`],
    {
      cwd: join(ROOT, 'apps/dashboard'),
      stdio: 'inherit',
      env: { ...env, DEV_SERVER: `http://127.0.0.1:${port + 1}` },
    },
  ),
];

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    for (const child of children) child.kill();
    process.exit();
  });
}
