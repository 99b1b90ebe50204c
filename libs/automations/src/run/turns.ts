/**
 * Lets each key have only so much under way. What comes beyond that waits here, and takes no slot of the queue,
 * until one of the key's own is done. If the process dies meanwhile, the sweep finds it again.
 */
export class Turns {
  private readonly keys = new Map<string, { running: number; waiting: Set<string> }>();

  constructor(
    private readonly atOnce: number,
    private readonly callBack: (id: string) => void,
  ) {}

  async take(key: string, id: string, act: () => Promise<void>): Promise<void> {
    const turn = this.keys.get(key) ?? { running: 0, waiting: new Set() };
    this.keys.set(key, turn);
    if (turn.running >= this.atOnce) {
      turn.waiting.add(id);
      return;
    }
    turn.waiting.delete(id);
    turn.running++;
    try {
      await act();
    } finally {
      turn.running--;
      const next = [...turn.waiting].slice(0, this.atOnce - turn.running);
      for (const waiter of next) turn.waiting.delete(waiter);
      if (turn.running === 0 && turn.waiting.size === 0) this.keys.delete(key);
      next.forEach((waiter) => {
        this.callBack(waiter);
      });
    }
  }
}
