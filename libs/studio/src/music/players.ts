import { Injectable } from '@nestjs/common';
import { Mpd, type Player } from '@stagedoor/platforms';
import { refuse } from '../outside';
import { Remotes } from '../remote/remotes';

/** Each channel's music player. */
@Injectable()
export class Players {
  constructor(private readonly remotes: Remotes) {}

  /** Fails with a `Refusal`. */
  async use<Result>(channel: string, act: (player: Player) => Promise<Result>): Promise<Result> {
    return act(new Mpd(...(await this.remotes.accessTo(channel, 'mpd')))).catch(refuse);
  }
}
