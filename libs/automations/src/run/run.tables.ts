import type { Right, TestMark, Variables } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RunStatus, Step, StepStatus } from './plan';

export const CAUSES = ['timer', 'manual', 'event', 'chat', 'automation'] as const;

@Entity('runs')
export class RunRow {
  @PrimaryColumn('text') id!: string;
  /** For a server function, its extension. */
  @Column('text') automation!: string;
  @Column('text') channel!: string;
  /** For a server function, its graph, encrypted. */
  @Column('text', { nullable: true }) program!: string | null;
  @Column('text') cause!: (typeof CAUSES)[number];
  /** The ids of the triggers that it starts from. */
  @Column('jsonb') triggers!: string[];
  /** What they gave. */
  @Column('jsonb') variables!: Variables;
  /** The connections that started it, by hand or through an automation that they sponsor. */
  @Column('jsonb') requesters!: string[];
  /** Those on whose role whatever started it runs. */
  @Column('jsonb') people!: string[];
  /** The automations that led to it, the first first. */
  @Column('jsonb') chain!: string[];
  @Column('jsonb', { nullable: true }) test!: TestMark | null;
  @Column('text') status!: RunStatus;
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('timestamptz') startedAt!: Date;
  @Column('timestamptz', { nullable: true }) finishedAt!: Date | null;
  /** When it next has something to do. */
  @Column('timestamptz') dueAt!: Date;
}

/** What it takes to see a run's variables. */
export function readsOf({ cause }: Pick<RunRow, 'cause'>): Right[] {
  return cause === 'chat' ? ['chat:read'] : cause === 'event' ? ['events:read'] : [];
}

/** Its key is the claim on a node: whoever inserts the row performs the node, and nobody else ever does. */
@Entity('steps')
export class StepRow implements Step {
  @PrimaryColumn('text') run!: string;
  @PrimaryColumn('text') node!: string;
  @Column('text') type!: string;
  @Column('text') status!: StepStatus;
  @Column('text', { nullable: true }) detail!: string | null;
  @Column('text', { nullable: true }) answer!: 'yes' | 'no' | null;
  @Column('jsonb', { nullable: true }) gives!: Variables | null;
  /** Rises with each step that is taken. */
  @Column('bigint') ordinal!: string;
  @Column('timestamptz', { nullable: true }) until!: Date | null;
}
