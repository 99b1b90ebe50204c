import { Injectable } from '@nestjs/common';
import type { Decider } from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import { EventCatalogue } from './event-catalogue';
import { catchUp, EMPTY, type Snapshot } from './stream';

/** Remembers streams' states. No other node ever tells it of a change: the fence finds what is stale. */
@Injectable()
export class Snapshots {
  private readonly cache = new LRUCache<string, { snapshot: Snapshot; behind: boolean }>({ max: 50_000 });

  constructor(
    private readonly database: DataSource,
    private readonly catalogue: EventCatalogue,
  ) {}

  async cached(decider: Decider, stream: string): Promise<Snapshot> {
    const entry = this.cache.get(stream);
    return entry && !entry.behind ? entry.snapshot : this.latest(decider, stream);
  }

  async latest(decider: Decider, stream: string): Promise<Snapshot> {
    const known = this.cache.get(stream)?.snapshot ?? EMPTY;
    const snapshot = await catchUp(this.database.manager, this.catalogue, decider, stream, known);
    this.cache.set(stream, { snapshot, behind: false });
    return snapshot;
  }

  markBehind(streams: Iterable<string>): void {
    for (const stream of streams) {
      const entry = this.cache.peek(stream);
      if (entry) entry.behind = true;
    }
  }
}
