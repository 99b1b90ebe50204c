import './ready.js';

const { runScript } = await import('./workspace/bundle.js');
await runScript('e2e/release/keep-backup.ts');
