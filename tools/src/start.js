import './ready.js';

// In this process, so that a signal to it reaches the server.
process.argv.splice(2, 0, 'start');
await import(new URL('../../dist/stagedoor.js', import.meta.url).href);
