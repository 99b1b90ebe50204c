import { Injectable } from '@nestjs/common';
import { Undoing, type StandingEffect } from '@stagedoor/connections';
import { later, now, SECOND } from '@stagedoor/kernel';
import type { Viewer } from '@stagedoor/platforms';
import { DataSource } from 'typeorm';
import type { Room } from './chat-log';

type Target = Room & { viewer: Viewer };

/** Remembers which connection is behind each ban and timeout that Stagedoor gave, so that it can be undone. */
@Injectable()
export class Penalties {
  constructor(
    private readonly database: DataSource,
    undoing: Undoing,
  ) {
    undoing.effects.push((connection, since) => this.standingOf(connection, since));
  }

  /** One on top of another that still stands has the givers of both. A person is the empty giver. */
  async note(
    { channel, platform, viewer }: Target,
    connection: string | null,
    seconds?: number,
  ): Promise<void> {
    await this.database.query(
      `INSERT INTO chat_penalties AS earlier VALUES ($1, $2, $3, $4, ARRAY[$5::text], $6, $7)
       ON CONFLICT (channel, platform, viewer) DO UPDATE SET name = $4, at = $6, until = $7,
         givers = CASE WHEN earlier.until <= $6 THEN '{}' ELSE array_remove(earlier.givers, $5) END || $5::text`,
      [
        channel,
        platform,
        viewer.id,
        viewer.name,
        connection ?? '',
        now(),
        seconds && later(now(), seconds * SECOND),
      ],
    );
  }

  async forget({ channel, platform, viewer }: Target): Promise<void> {
    await this.database.query('DELETE FROM chat_penalties WHERE (channel, platform, viewer) = ($1, $2, $3)', [
      channel,
      platform,
      viewer.id,
    ]);
  }

  private async standingOf(connection: string, since: Date): Promise<StandingEffect[]> {
    const rows = await this.database.query<
      (Room & { viewer: string; name: string; givers: string[]; at: Date; until: Date | null })[]
    >(
      'SELECT * FROM chat_penalties WHERE givers @> ARRAY[$1::text] AND at >= $2 AND (until IS NULL OR until > $3) ORDER BY at',
      [connection, since, now()],
    );
    return rows.map(({ channel, platform, viewer, name, givers, at, until }) => ({
      id: `${channel}/${platform}/${encodeURIComponent(viewer)} ${at.getTime()}`,
      shared: givers.length > 1,
      noun: until ? 'timeout' : 'ban',
      name,
      channel,
      operation: 'chat_unban',
      input: { platform, viewer: name },
    }));
  }
}
