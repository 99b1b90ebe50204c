import type { Right } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** `scope` is the id of the automation, or of the extension, that keeps it. */
@Entity('counters')
export class CounterRow {
  @PrimaryColumn('text') scope!: string;
  @PrimaryColumn('text') name!: string;
  @Column('numeric') value!: string;
}

@Entity('list_items')
export class ItemRow {
  @PrimaryColumn('text') scope!: string;
  @PrimaryColumn('text') name!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('text') text!: string;
  /** Of its text in small letters. */
  @Column('text') digest!: string;
  /** What it takes to read it, as it may hold what a viewer wrote. */
  @Column('jsonb') reads!: Right[];
}
