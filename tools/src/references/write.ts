import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { dashboardTypes } from './dashboard-types';
import { eventReference } from './events';
import { settingsReference } from './settings';
import { toolReference } from './tools';

const files = {
  'apps/dashboard/src/api/operations.generated.ts': await dashboardTypes(),
  'docs/events.md': eventReference(),
  'docs/settings.md': settingsReference(),
  'docs/tools.md': toolReference(),
};

for (const [filepath, draft] of Object.entries(files)) {
  const text = await format(draft, { ...(await resolveConfig(filepath)), filepath });
  if (existsSync(filepath) && readFileSync(filepath, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${filepath} is stale. Run: npm run generate`);
    process.exitCode = 1;
  } else writeFileSync(filepath, text);
}
