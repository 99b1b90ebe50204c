import { build, install } from './workspace/steps.js';

await install();
await build();
