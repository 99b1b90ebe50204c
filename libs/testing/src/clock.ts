const realNow = Date.now;
let offset = 0;

/** Moves this process's clock ahead, for Stagedoor and its libraries alike. It goes on running. */
export function advanceClock(milliseconds: number): void {
  offset += milliseconds;
  Date.now = (): number => realNow() + offset;
}

export function resetClock(): void {
  offset = 0;
  Date.now = realNow;
}
