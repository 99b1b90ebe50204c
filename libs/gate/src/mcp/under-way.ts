import { Injectable } from '@nestjs/common';
import type { AppCaller } from '../calls/caller';

/** The requests that can be cancelled. The 2025 revisions do so by a request of its own, and we have no sessions. */
@Injectable()
export class UnderWay {
  /** By connection and request id. */
  private readonly requests = new Map<string, Set<AbortController>>();

  async track<Result>(
    { connection }: AppCaller,
    id: string | number,
    controller: AbortController,
    act: () => Promise<Result>,
  ): Promise<Result> {
    const key = `${connection} ${id}`;
    const alike = (this.requests.get(key) ?? new Set()).add(controller);
    this.requests.set(key, alike);
    try {
      return await act();
    } finally {
      alike.delete(controller);
      if (alike.size === 0) this.requests.delete(key);
    }
  }

  /** Two processes with one token can use the same id, and then neither's request is cancelled. */
  cancel({ connection }: AppCaller, id: string | number): void {
    const [only, ...others] = this.requests.get(`${connection} ${id}`) ?? [];
    if (others.length === 0) only?.abort();
  }
}
