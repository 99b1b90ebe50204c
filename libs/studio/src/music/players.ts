import { Injectable } from '@nestjs/common';
import { Keyring, Settings } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { pages, Refusal } from '@stagedoor/kernel';
import { Mpd, type MpdSettings, type Player } from '@stagedoor/platforms';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { hookups, PlatformConnected, PlatformDisconnected } from '../link/hookup';
import { guardOf, refuse } from '../outside';

@Entity('music_players')
export class PlayerRow {
  @PrimaryColumn('text') channel!: string;
  /** Its host and port, for people to read. */
  @Column('text') place!: string;
  /** Encrypted. */
  @Column('text') settings!: string;
  /** Whether an admin entered its address, so that it may be private. */
  @Column('boolean') trusted!: boolean;
}

/** Each channel's music player. */
@Injectable()
export class Players {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  /** Fails with a `Refusal`. */
  async use<Result>(channel: string, act: (player: Player) => Promise<Result>): Promise<Result> {
    const row = await this.database.manager.findOneBy(PlayerRow, { channel });
    if (!row)
      throw new Refusal('not_found', 'The channel has no music player yet.', {
        page: pages.channel(channel, 'music'),
      });
    return act(this.open(this.keyring.decrypt('player', row.settings) as MpdSettings, row.trusted)).catch(
      refuse,
    );
  }

  open(settings: MpdSettings, trusted: boolean): Player {
    return new Mpd(settings, guardOf(trusted, this.settings));
  }

  async save(work: Work, channel: string, settings: MpdSettings, trusted: boolean): Promise<void> {
    await work.change(hookups, channel, () => [PlatformConnected({ platform: 'mpd' })]);
    const row = {
      channel,
      place: `${settings.host}:${settings.port}`,
      settings: this.keyring.encrypt('player', settings),
      trusted,
    };
    work.write((db) => db.upsert(PlayerRow, row, ['channel']));
  }

  async remove(work: Work, channel: string): Promise<void> {
    await work.change(hookups, channel, (hookup) =>
      hookup?.mpd ? [PlatformDisconnected({ platform: 'mpd' })] : [],
    );
    work.write((db) => db.delete(PlayerRow, { channel }));
  }
}
