import { setFlagsFromString } from 'node:v8';

// The heap's first limit is worked out while the packages load, so these have to come before them.
// Where memory is plentiful, V8 lets the heap grow to four times what is alive before it collects.
setFlagsFromString('--heap-growing-percent=40');
// Under load, V8 takes calls that wait for their commit for long-lived, and puts all later ones in the old generation.
setFlagsFromString('--no-allocation-site-pretenuring');

// By default V8 optimises much of the embedded database's code that runs only at its start, which takes longer than running it.
setFlagsFromString('--wasm-tiering-budget=100000000');

await import('./main');
