import { SECOND } from '@stagedoor/kernel';
import type { Traits } from '@stagedoor/platforms';

/** Gives each message a moment at which it keeps within all of a platform's rates. */
export class Pacer {
  /** The moments given out, of which only the latest can matter. */
  private moments: number[] = [];

  constructor(private readonly rates: Traits['rates']) {}

  /** Milliseconds from `at` until the next message may go. If that is within `patience`, the moment is taken. */
  reserve(at: number, patience: number): number {
    const earliest = this.rates.map(
      ({ count, seconds }) => (this.moments.at(-count) ?? -Infinity) + seconds * SECOND,
    );
    const moment = Math.max(at, this.moments.at(-1) ?? at, ...earliest);
    if (moment - at <= patience)
      this.moments = [...this.moments, moment].slice(-Math.max(1, ...this.rates.map(({ count }) => count)));
    return moment - at;
  }
}
