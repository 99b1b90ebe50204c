import { Injectable } from '@nestjs/common';
import { Keyring, Settings } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { pages, Refusal } from '@stagedoor/kernel';
import { Obs, Streamerbot, type RemoteSettings, type SocketGuard } from '@stagedoor/platforms';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { hookups, PlatformConnected, PlatformDisconnected } from '../link/hookup';
import { guardOf } from '../outside';

export const RemoteName = z.enum(['obs', 'streamerbot']);
export type RemoteName = z.output<typeof RemoteName>;

export const REMOTES = {
  obs: { title: 'OBS', port: 4455 },
  streamerbot: { title: 'Streamer.bot', port: 8080 },
};

/** The music player is kept like the other two, and has operations of its own. */
type Kept = RemoteName | 'mpd';

/** A program on the streamer's computer that Stagedoor controls. */
@Entity('remotes')
export class RemoteRow {
  @PrimaryColumn('text') channel!: string;
  @PrimaryColumn('text') remote!: Kept;
  /** Its host and port, for people to read. */
  @Column('text') place!: string;
  /** Encrypted. */
  @Column('text') settings!: string;
  /** Whether an admin entered its address, so that it may be private. */
  @Column('boolean') trusted!: boolean;
}

type Access = [RemoteSettings, SocketGuard];

/** What the program has for a node to name. */
export async function namesIn(
  remote: RemoteName,
  access: Access,
): Promise<Partial<Record<'scenes' | 'sources' | 'actions', string[]>>> {
  return remote === 'obs'
    ? new Obs(...access).names()
    : { actions: await new Streamerbot(...access).actions() };
}

/** What to say when a channel lacks the program, and the tab on which it is connected. */
const MISSING = {
  obs: ['OBS is not connected to this channel. Its owner can connect it.', 'automations'],
  streamerbot: ['Streamer.bot is not connected to this channel. Its owner can connect it.', 'automations'],
  mpd: ['The channel has no music player yet.', 'music'],
} as const;

function notConnected(channel: string, remote: Kept): Refusal {
  const [message, tab] = MISSING[remote];
  return new Refusal('not_found', message, { page: pages.channel(channel, tab) });
}

@Injectable()
export class Remotes {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  async accessTo(channel: string, remote: Kept): Promise<Access> {
    const row = await this.database.manager.findOneBy(RemoteRow, { channel, remote });
    if (!row) throw notConnected(channel, remote);
    return [
      this.keyring.decrypt('remote', row.settings) as RemoteSettings,
      guardOf(row.trusted, this.settings),
    ];
  }

  async save(
    work: Work,
    channel: string,
    remote: Kept,
    settings: RemoteSettings,
    trusted: boolean,
  ): Promise<void> {
    await work.change(hookups, channel, () => [PlatformConnected({ platform: remote })]);
    const row = {
      channel,
      remote,
      trusted,
      place: `${settings.host}:${settings.port}`,
      settings: this.keyring.encrypt('remote', settings),
    };
    work.write((db) => db.upsert(RemoteRow, row, ['channel', 'remote']));
  }

  async remove(work: Work, channel: string, remote: Kept): Promise<void> {
    await work.change(hookups, channel, (hookup) =>
      hookup?.[remote] ? [PlatformDisconnected({ platform: remote })] : [],
    );
    work.write((db) => db.delete(RemoteRow, { channel, remote }));
  }
}
