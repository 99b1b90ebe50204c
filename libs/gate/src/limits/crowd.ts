import type { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { rateLimited, Refusal, SECOND } from '@stagedoor/kernel';
import { Metrics } from '../health/metrics';

const FULL = 1000;
const CROWDED = 500;
const SHARE = 100;
const SHARE_IN_A_CROWD = 10;

/** The requests that this node is working on. As it fills up, those who have many are turned away first. */
@Injectable()
export class Crowd {
  private total = 0;
  private readonly byCaller = new Map<string, number>();

  constructor(private readonly metrics: Metrics) {}

  /** Keeps a place until the response closes, or refuses. */
  enter(caller: string, response: EventEmitter & { readonly closed: boolean }): void {
    const refusal = this.refusalOf(caller);
    if (refusal) {
      this.metrics.countShed(refusal.code);
      throw refusal;
    }
    if (response.closed) return;
    this.add(caller, 1);
    response.once('close', () => {
      this.add(caller, -1);
    });
  }

  private refusalOf(caller: string): Refusal | undefined {
    const share = this.total < CROWDED ? SHARE : SHARE_IN_A_CROWD;
    if ((this.byCaller.get(caller) ?? 0) >= share)
      return rateLimited(`At most ${share} of your requests can be under way at once.`, SECOND);
    if (this.total < FULL) return undefined;
    return new Refusal('unavailable', 'Stagedoor is too busy. Retry in a second.', { retryAfterSeconds: 1 });
  }

  private add(caller: string, places: number): void {
    const held = (this.byCaller.get(caller) ?? 0) + places;
    if (held === 0) this.byCaller.delete(caller);
    else this.byCaller.set(caller, held);
    this.total += places;
  }
}
