/** Allows each key at most `limit` uses in any span of `span` milliseconds. */
export class SlidingWindow {
  /** Keys stand in the order of their last use, so the idle ones are at the front. */
  private readonly uses = new Map<string, number[]>();

  constructor(
    readonly limit: number,
    private readonly span: number,
  ) {}

  /** Milliseconds until the key has room; 0 if it has room now. */
  wait(key: string, at: Date): number {
    const blocking = this.uses.get(key)?.at(-this.limit);
    return blocking === undefined ? 0 : Math.max(0, blocking + this.span - at.getTime());
  }

  use(key: string, at: Date): void {
    const horizon = at.getTime() - this.span;
    const times = this.uses.get(key) ?? [];
    while ((times[0] ?? Infinity) <= horizon) times.shift();
    times.push(at.getTime());
    this.uses.delete(key);
    this.uses.set(key, times);
    this.forgetIdleKeys(horizon);
  }

  private forgetIdleKeys(horizon: number): void {
    for (const [key, times] of this.uses) {
      if ((times.at(-1) ?? horizon) > horizon) return;
      this.uses.delete(key);
    }
  }
}
