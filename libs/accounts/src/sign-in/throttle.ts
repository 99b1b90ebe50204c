import { MINUTE, now, rateLimited, SlidingWindow } from '@stagedoor/kernel';

const SPAN = 15 * MINUTE;

/** Slows guessing. The tightest limit is per address, so that a stranger locks out only themselves. */
export class Throttle {
  private readonly byPair = new SlidingWindow(10, SPAN);
  private readonly byAccount = new SlidingWindow(50, SPAN);
  private readonly byAddress = new SlidingWindow(100, SPAN);

  constructor(private readonly secrets: 'passwords' | 'codes') {}

  /** Counts an attempt before it is checked, or parallel ones would all pass. Call the result if it was right. */
  attempt(email: string, address: string): () => void {
    const at = now();
    const counters = [
      { window: this.byPair, key: `${address} ${email}` },
      { window: this.byAccount, key: email },
      { window: this.byAddress, key: address },
    ];
    const wait = Math.max(...counters.map(({ window, key }) => window.wait(key, at)));
    if (wait > 0) throw rateLimited(`There were too many wrong ${this.secrets}.`, wait);

    for (const { window, key } of counters) window.use(key, at);
    return () => {
      for (const { window, key } of counters) window.refund(key);
    };
  }
}
