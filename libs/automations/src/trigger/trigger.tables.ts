import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Node } from '../graph/graph';
import type { Schedule } from './schedule';

/** A trigger that waits for chat or for events. It gets a new id whenever its automation changes. */
@Entity('listeners')
export class ListenerRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') automation!: string;
  @Column('text') channel!: string;
  @Column('text') hears!: 'chat' | 'event';
  @Column('jsonb') node!: Pick<Node, 'id' | 'type'> & { settings: object };
  /** What one of its runs takes of the channel's budget. */
  @Column('integer') steps!: number;
}

@Entity('timers')
export class TimerRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') automation!: string;
  @Column('text') node!: string;
  @Column('text') channel!: string;
  @Column('jsonb') schedule!: Schedule;
  /** What one of its runs takes of the channel's budget. */
  @Column('integer') steps!: number;
  @Column('timestamptz') dueAt!: Date;
}
