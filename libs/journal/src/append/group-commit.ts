import { Refusal } from '@stagedoor/kernel';

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/** Flushes an item at once when idle, and gathers those that come while a flush runs into the next one. */
export class GroupCommit<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private flushing: Promise<void> | undefined;
  private due = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly flush: (items: Item[]) => Promise<Result[]>,
    private readonly limits = { batch: 250, queue: 5000 },
  ) {}

  /** With `patience`, the item starts no flush of its own for that many milliseconds. */
  submit(item: Item, patience = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.waiting.length >= this.limits.queue) {
        throw new Refusal('unavailable', 'Stagedoor is too busy to record the call. Retry in a second.', {
          retryAfterSeconds: 1,
        });
      }
      this.waiting.push({ item, resolve, reject });
      if (patience === 0) void this.drain();
      else this.timer ??= setTimeout(() => void this.drain(), patience);
    });
  }

  /** Flushes all that is waiting. */
  drain(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.waiting.length > 0) {
      this.due = true;
      this.flushing ??= this.flushWhileDue();
    }
    return this.flushing ?? Promise.resolve();
  }

  private async flushWhileDue(): Promise<void> {
    while (this.due) {
      const batch = this.waiting.splice(0, this.limits.batch);
      this.due = this.waiting.length > 0;
      try {
        const results = await this.flush(batch.map(({ item }) => item));
        results.forEach((result, index) => batch[index]?.resolve(result));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.flushing = undefined;
  }
}
