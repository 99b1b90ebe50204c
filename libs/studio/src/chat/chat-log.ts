import { Injectable } from '@nestjs/common';
import { digestOf } from '@stagedoor/gate';
import { newId } from '@stagedoor/journal';
import { fold, HOUR, later, notFound, now, oneLine, printable } from '@stagedoor/kernel';
import { PlatformFault, type Level, type Message, type Viewer } from '@stagedoor/platforms';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import type { PlatformName } from '../link/platforms';

/** How long a chat box can show a message. */
export const ON_STREAM_FOR = HOUR;

/** A channel's chat on one platform. */
export interface Room {
  readonly channel: string;
  readonly platform: PlatformName;
}

@Entity('chat_messages')
export class MessageRow implements Room {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') platform!: PlatformName;
  @Column('text') platformId!: string;
  /** The platform's id for its author. */
  @Column('text') viewer!: string;
  @Column('text') name!: string;
  @Column('text') foldedName!: string;
  @Column('text') level!: Level;
  @Column('text') text!: string;
  @Column('text') foldedText!: string;
  /** Whether Stagedoor sent it, in which case it sets nothing off. */
  @Column('boolean') ours!: boolean;
  @Column('boolean') deleted!: boolean;
  @Column('timestamptz') at!: Date;
}

export function rowOf(
  { channel, platform }: Room,
  { id, viewer, level, text }: Message,
): Readonly<MessageRow> {
  const [name, line] = [oneLine(viewer.name, 'Unnamed viewer'), printable(text)];
  return {
    id: newId(),
    channel,
    platform,
    platformId: printable(id).slice(0, 200).toWellFormed(),
    viewer: oneLine(viewer.id, ''),
    name,
    foldedName: fold(name),
    level,
    text: line,
    foldedText: fold(line),
    ours: false,
    deleted: false,
    at: now(),
  };
}

/** Who said what where, in a form that survives the way through a platform, which may put a mention before a reply. */
function voiceprintOf({ platform, viewer, foldedText }: MessageRow): string {
  return digestOf(JSON.stringify([platform, viewer, foldedText.replace(/^(@\S+ )+/, '')]));
}

const COLUMNS = 'id, channel, platform, platform_id, viewer, name, folded_name, level, text, folded_text, at';

@Injectable()
export class ChatLog {
  constructor(private readonly database: DataSource) {}

  /** Stores the messages that are not duplicates, and says for each of those whether it is ours. Writers take turns, so
   * that `seq` is the order of their commits, and a reader who goes on from one message misses none. */
  async add(rows: readonly MessageRow[]): Promise<Map<string, boolean>> {
    const records = rows.map((row: Readonly<MessageRow>) => ({
      ...row,
      platform_id: row.platformId,
      folded_name: row.foldedName,
      folded_text: row.foldedText,
      voiceprint: voiceprintOf(row),
    }));
    const added = await this.database.query<{ id: string; ours: boolean }[]>(
      `INSERT INTO chat_messages (${COLUMNS}, ours)
       SELECT ${COLUMNS}, EXISTS (SELECT FROM chat_sent WHERE digest = record ->> 'voiceprint' AND chat_sent.at > now() - interval '15 minutes')
       FROM pg_advisory_xact_lock(hashtextextended('stagedoor:chat', 0)),
            jsonb_array_elements($1) WITH ORDINALITY AS given (record), jsonb_populate_record(NULL::chat_messages, record)
       ORDER BY ordinality
       ON CONFLICT DO NOTHING RETURNING id, ours`,
      [JSON.stringify(records)],
    );
    return new Map(added.map(({ id, ours }) => [id, ours]));
  }

  /**
   * Its echo can arrive before the platform has said which id it has, in another process, or in another channel that
   * listens to the same room. So what is about to be said is noted first, and is known by that wherever it turns up.
   */
  async speak(
    room: Room,
    account: Viewer,
    text: string,
    deliver: () => Promise<{ id: string }>,
  ): Promise<{ id: string }> {
    const rowWith = (id: string): Readonly<MessageRow> =>
      rowOf(room, { id, viewer: account, level: 'broadcaster', text });
    await this.database.query(
      'INSERT INTO chat_sent VALUES ($1, now()) ON CONFLICT (digest) DO UPDATE SET at = now()',
      [voiceprintOf(rowWith(''))],
    );
    const row = rowWith((await deliver()).id);
    try {
      await this.add([row]);
      const { channel, platform, platformId } = row;
      const { id } = await this.database.manager.findOneByOrFail(MessageRow, {
        channel,
        platform,
        platformId,
      });
      return { id };
    } catch {
      throw new PlatformFault('unknown', 'The message was sent, but could not be stored.');
    }
  }

  /** An id from another channel reads as not found. */
  async find(channel: string, id: string): Promise<MessageRow> {
    const row = await this.database.manager.findOneBy(MessageRow, { channel, id });
    if (!row) throw notFound('message in this channel');
    return row;
  }

  /** What a viewer wrote before a ban or a timeout leaves the overlays, even where the platform deletes nothing. */
  async takeOffStream({ channel, platform, viewer }: Room & { viewer: Viewer }): Promise<void> {
    await this.database.query(
      `UPDATE chat_messages SET off_stream = true
     WHERE channel = $1 AND platform = $2 AND folded_name = $3 AND at > $4 AND NOT off_stream`,
      [channel, platform, fold(viewer.name), later(now(), -ON_STREAM_FOR)],
    );
  }

  async markDeleted(
    { channel, platform }: Room,
    { message, viewer }: { message?: string; viewer?: string },
  ): Promise<void> {
    const which = {
      ...(message !== undefined && { platformId: message }),
      ...(viewer !== undefined && { viewer }),
    };
    await this.database.manager.update(
      MessageRow,
      { channel, platform, deleted: false, ...which },
      { deleted: true },
    );
  }
}
