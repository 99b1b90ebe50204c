import { Injectable } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { ChannelEvents } from '@stagedoor/gate';
import { Journal, newId, type Work } from '@stagedoor/journal';
import {
  oneLine,
  printable,
  type ChannelEvent,
  type ChannelEventType,
  type TestMark,
} from '@stagedoor/kernel';
import type { Happening } from '@stagedoor/platforms';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Room } from '../chat/chat-log';
import type { PlatformName } from '../link/platforms';
import { persevere } from '../persevere';

@Entity('channel_events')
export class EventRow implements ChannelEvent {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') platform!: PlatformName;
  @Column('text') platformId!: string;
  @Column('text') type!: ChannelEventType;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) message!: string | null;
  @Column('integer', { nullable: true }) amount!: number | null;
  @Column('integer', { nullable: true }) tier!: number | null;
  @Column('jsonb', { nullable: true }) test!: TestMark | null;
  @Column('timestamptz') at!: Date;
}

/** The one way in for events, real or tests. What reacts to one is told in the same transaction, and so once. */
@Injectable()
export class EventLog {
  constructor(
    private readonly journal: Journal,
    private readonly events: ChannelEvents,
  ) {}

  take(room: Room, happening: Happening): Promise<void> {
    return persevere(() =>
      this.journal.transact(async (work) => {
        if (await hasFeature(work, room.channel, 'feature:events')) this.add(work, room, happening, null);
      }),
    );
  }

  /** Returns the event's id. */
  add(work: Work, { channel, platform }: Room, happening: Happening, test: TestMark | null): string {
    const { id: platformId, type, name, message, amount = null, tier = null } = happening;
    const text = {
      name: name ? oneLine(name, 'Unnamed viewer') : null,
      message: message ? printable(message) : null,
    };
    const row = {
      id: newId(),
      channel,
      platform,
      platformId,
      type,
      ...text,
      amount,
      tier,
      test,
      at: work.now,
    };
    let followUp: (() => void) | undefined;
    work.write(async (db) => {
      const { raw } = (await db
        .createQueryBuilder()
        .insert()
        .into(EventRow)
        .values(row)
        .orIgnore()
        .returning('id')
        .execute()) as { raw: unknown[] };
      if (raw.length > 0) followUp = await this.events.announce(db, row);
    });
    work.afterCommit(() => followUp?.());
    return row.id;
  }
}
