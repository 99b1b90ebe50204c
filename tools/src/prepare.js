import { build, install } from './workspace/steps.js';

// npm runs this after it has installed, so there is only the fact to note.
await install(() => undefined);
await build();
