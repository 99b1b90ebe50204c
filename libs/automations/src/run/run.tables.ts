import type { TestMark } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RunStatus, Step, StepStatus } from './plan';

export const CAUSES = ['timer', 'manual', 'event'] as const;

@Entity('runs')
export class RunRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') automation!: string;
  @Column('text') cause!: (typeof CAUSES)[number];
  /** The ids of the triggers that it starts from. */
  @Column('jsonb') triggers!: string[];
  /** The connection that started it by hand, if an app did. */
  @Column('text', { nullable: true }) requester!: string | null;
  @Column('jsonb', { nullable: true }) test!: TestMark | null;
  @Column('text') status!: RunStatus;
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('timestamptz') startedAt!: Date;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
  /** When it next has something to do. */
  @Column('timestamptz') dueAt!: Date;
}

/** Its key is the claim on a node: whoever inserts the row performs the node, and nobody else ever does. */
@Entity('steps')
export class StepRow implements Step {
  @PrimaryColumn('text') run!: string;
  @PrimaryColumn('text') node!: string;
  @Column('text') type!: string;
  @Column('text') status!: StepStatus;
  @Column('text', { nullable: true }) detail!: string | null;
  /** Rises with each step that is taken. */
  @Column('bigint') ordinal!: string;
  @Column('timestamptz', { nullable: true }) until!: Date | null;
}

@Entity('event_triggers')
export class EventTriggerRow {
  @PrimaryColumn('text') automation!: string;
  @PrimaryColumn('text') node!: string;
  @Column('text') channel!: string;
  @Column('text') type!: string;
  @Column('boolean') reactToTests!: boolean;
}

@Entity('timers')
export class TimerRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') automation!: string;
  @Column('text') node!: string;
  @Column('text') channel!: string;
  @Column('integer') everySeconds!: number;
  /** What one of its runs takes of the channel's budget. */
  @Column('integer') steps!: number;
  @Column('timestamptz') dueAt!: Date;
}
