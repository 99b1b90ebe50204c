import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What a widget shows at present, if that was set. It changes too often, and holds too many viewers' words, to be an event. */
@Entity('widget_values')
export class ValueRow {
  @PrimaryColumn('text') widget!: string;
  @Column('text') channel!: string;
  @Column('text', { nullable: true }) text!: string | null;
  /** A goal bar's progress, or a countdown's end in seconds since 1970. */
  @Column('numeric', { nullable: true }) number!: string | null;
  /** Whether a person has had a hand in it. */
  @Column('boolean') byPerson!: boolean;
}

@Entity('alerts')
export class AlertRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') title!: string;
  @Column('text') text!: string;
  @Column('text', { nullable: true }) image!: string | null;
  @Column('text', { nullable: true }) sound!: string | null;
  @Column('integer', { nullable: true }) seconds!: number | null;
  @Column('timestamptz') at!: Date;
}
