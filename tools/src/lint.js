import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './workspace/run.js';

// ESLint holds the types of each project that it has seen. All at once would take over 4 GB, and one at a time would
// read the lower libs again for each.
const AT_ONCE = 5;

const projects = ['apps', 'libs'].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`),
);
const paths = [...projects, 'e2e', 'tools', '*.js'];
while (paths.length > 0)
  npm([
    'exec',
    '--no',
    '--node-options=--max-old-space-size=4096',
    '--',
    'eslint',
    ...paths.splice(0, AT_ONCE),
  ]);
