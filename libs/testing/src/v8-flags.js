/** For a process that opens embedded databases, and lives too briefly to repay much optimising or collecting. */
export const V8_FLAGS = [
  '--liftoff-only',
  '--initial-old-space-size=500',
  // Otherwise each database's memory sets off full collections. Node refuses a flag that its V8 lacks.
  ...(process.version.startsWith('v24.') ? ['--external-memory-accounted-in-global-limit'] : []),
];
