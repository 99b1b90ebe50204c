import { Refusal } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn, type EntityManager } from 'typeorm';

export const MEDIA_KINDS = ['image', 'sound'] as const;
type Kind = (typeof MEDIA_KINDS)[number];

/** The uploads that a widget or an alert names. */
type MediaIds = Partial<Record<Kind, string | null>>;

@Entity('media')
export class MediaRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') channel!: string;
  @Column('text') name!: string;
  @Column('text') kind!: Kind;
  /** As its bytes show it, whatever it was called. */
  @Column('text') type!: string;
  @Column('integer') size!: number;
  @Column('bytea', { select: false }) bytes!: Buffer;
}

export function findFile(
  db: EntityManager,
  channel: string,
  id: string,
): Promise<Pick<MediaRow, 'type' | 'bytes'> | null> {
  return db.findOne(MediaRow, { select: { id: true, type: true, bytes: true }, where: { channel, id } });
}

export function mediaIn(settings: object): string[] {
  return MEDIA_KINDS.flatMap((kind) => (settings as MediaIds)[kind] ?? []);
}

export async function requireMedia(db: EntityManager, channel: string, settings: object): Promise<void> {
  for (const kind of MEDIA_KINDS) {
    const id = (settings as MediaIds)[kind];
    if (id && !(await db.existsBy(MediaRow, { channel, id, kind })))
      throw new Refusal('not_found', `${kind}: the channel has no such ${kind} among its uploads.`);
  }
}
