import { posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { SECOND } from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import { Players } from './players';

const PATIENCE = 200;

interface Playing {
  readonly track?: { title: string; artist: string | null };
}

/** What each channel is playing, for pages that ask twice a second and wait only a moment for a player. */
@Injectable()
export class OnAir {
  private readonly playing: LRUCache<string, Playing>;

  constructor(players: Players) {
    this.playing = new LRUCache({
      max: 10_000,
      ttl: 2 * SECOND,
      allowStale: true,
      noDeleteOnStaleGet: true,
      async fetchMethod(channel: string): Promise<Playing> {
        const { state, track } =
          (await players.use(channel, (player) => player.nowPlaying()).catch(() => undefined)) ?? {};
        return state === 'playing' && track
          ? { track: { title: track.title ?? posix.parse(track.file).name, artist: track.artist } }
          : {};
      },
    });
  }

  async trackOf(channel: string): Promise<Playing['track']> {
    await Promise.race([
      this.playing.fetch(channel, { allowStale: false }).catch(() => undefined),
      setTimeout(PATIENCE, undefined, { ref: false }),
    ]);
    return this.playing.get(channel)?.track;
  }
}
