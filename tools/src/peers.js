import { npm } from './workspace/run.js';
import { keepFresh } from './workspace/stamp.js';

await keepFresh('e2e/peers/node_modules', ['e2e/peers/package-lock.json'], () => {
  npm(['ci', '--prefix', '.', '--no-audit', '--no-fund', '--loglevel=error'], 'e2e/peers');
});
