import type { CallContext } from '@stagedoor/gate';
import { olderThan, projection, type Projection } from '@stagedoor/journal';
import { Refusal, toPage, type Decider, type Event, type Page, type Paging } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn, type EntityManager } from 'typeorm';
import type { Display, DisplayKind } from './display';

/** Finds a channel's overlays and widgets. */
@Entity('displays')
export class DisplayRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: DisplayKind['name'];
  @Column('text') channel!: string;
  /** A widget's. */
  @Column('text', { nullable: true }) type!: string | null;
  @Column('boolean') deleted!: boolean;
}

export function displaysView<State extends Display & { type?: string }, E extends Event>(
  decider: Decider<State, E>,
): Projection {
  return projection({
    decider,
    tables: [DisplayRow],
    save: (db, id, { channel, deleted, type = null }) =>
      db.upsert(DisplayRow, { id, kind: decider.name as DisplayKind['name'], channel, type, deleted }, [
        'id',
      ]),
  });
}

export async function pageOfDisplays<State extends Display, E extends Event>(
  kind: Decider<State, E>,
  channel: string,
  paging: Paging,
  { work, db }: CallContext,
): Promise<Page<State & { id: string }>> {
  const { items: rows, next } = toPage(
    await db.find(
      DisplayRow,
      olderThan(paging, { kind: kind.name as DisplayKind['name'], channel, deleted: false }),
    ),
    paging.limit,
  );
  const items = [];
  for (const { id } of rows) {
    const display = await work.load(kind, id);
    if (display && !display.deleted) items.push({ ...display, id });
  }
  return { items, next };
}

export async function requireRoom(
  db: EntityManager,
  kind: DisplayKind['name'],
  channel: string,
  most: number,
): Promise<void> {
  if ((await db.countBy(DisplayRow, { kind, channel, deleted: false })) >= most)
    throw new Refusal('conflict', `A channel has at most ${most} ${kind}s. Delete one first.`);
}
