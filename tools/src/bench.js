import { runScript } from './workspace/bundle.js';

const ALL = ['calls', 'scale', 'overload', 'soak', 'chat', 'cascade', 'record'];
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : ALL) await runScript(`e2e/bench/${name}.ts`);
