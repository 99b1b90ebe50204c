import { runScript } from './workspace/bundle.js';

await runScript('tools/src/references/write.ts');
