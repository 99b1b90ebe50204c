import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { rateLimited, Refusal, SECOND } from '@stagedoor/kernel';
import { Metrics } from '../health/metrics';
import { LARGE_BODY } from '../http/body';

const FULL = 1000;
const CROWDED = 500;
const SHARE = 100;
const SHARE_IN_A_CROWD = 10;
const BYTES_A_PLACE = 128 * 1024;

type Answer = EventEmitter & { readonly closed: boolean };

/** The requests that this node is working on. As it fills up, those who have many are turned away first. */
@Injectable()
export class Crowd {
  private total = 0;
  private readonly byCaller = new Map<string, number>();

  constructor(private readonly metrics: Metrics) {}

  /** Keeps places until the response closes, or refuses. */
  enter(caller: string, response: Answer, places = 1): void {
    const refusal = this.refusalOf(caller, places);
    if (refusal) {
      this.metrics.countShed(refusal.code);
      throw refusal;
    }
    if (response.closed) return;
    this.add(caller, places);
    response.once('close', () => {
      this.add(caller, -places);
    });
  }

  /** For before a body is read. A small one takes no place. */
  admitBody(caller: string, { headers }: Pick<IncomingMessage, 'headers'>, response: Answer): void {
    const places = Math.floor(
      Math.min(Number(headers['content-length'] ?? 0), LARGE_BODY.bytes) / BYTES_A_PLACE,
    );
    if (places > 0) this.enter(caller, response, places);
  }

  private refusalOf(caller: string, places: number): Refusal | undefined {
    const share = this.total < CROWDED ? SHARE : SHARE_IN_A_CROWD;
    if ((this.byCaller.get(caller) ?? 0) + places > share)
      return rateLimited(
        `At most ${share} of your requests can be under way at once, and a large one counts as many.`,
        SECOND,
      );
    if (this.total + places <= FULL) return undefined;
    return new Refusal('unavailable', 'Stagedoor is too busy. Retry in a second.', { retryAfterSeconds: 1 });
  }

  private add(caller: string, places: number): void {
    const held = (this.byCaller.get(caller) ?? 0) + places;
    if (held === 0) this.byCaller.delete(caller);
    else this.byCaller.set(caller, held);
    this.total += places;
  }
}
