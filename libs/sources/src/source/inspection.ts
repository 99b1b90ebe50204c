import type { Listings } from '@stagedoor/gate';
import { now } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn, type EntityManager } from 'typeorm';
import { FAULTS } from '../upstream/fault';
import type { OfferedTool } from '../upstream/offers';
import { EVERYONE } from './dialler';
import type { Source } from './source';

export const STATUSES = ['ok', ...FAULTS] as const;

/** What a source was last seen to offer. The lists stay from the last look that succeeded. */
@Entity('source_inspections')
export class InspectionRow {
  @PrimaryColumn('text') source!: string;
  @PrimaryColumn('text') person!: string;
  @Column('text') status!: (typeof STATUSES)[number];
  @Column('text') detail!: string;
  /** JSON text, as is `listings`, since `jsonb` would reorder keys and refuse a NUL. */
  @Column('text') tools!: string;
  @Column('text') listings!: string;
  @Column('timestamptz') at!: Date;
}

export interface Inspection extends Pick<InspectionRow, 'status' | 'detail'> {
  readonly tools?: OfferedTool[];
  readonly listings?: Listings;
}

export const NO_LISTINGS: Listings = { prompts: [], resources: [], resourceTemplates: [] };

export async function storeInspection(
  db: EntityManager,
  source: string,
  person: string,
  { status, detail, tools, listings }: Inspection,
): Promise<void> {
  await db.query(
    `INSERT INTO source_inspections AS old VALUES ($1, $2, $3, $4, coalesce($5, '[]'), coalesce($6, $7), $8)
     ON CONFLICT (source, person) DO UPDATE
     SET status = $3, detail = $4, tools = coalesce($5, old.tools), listings = coalesce($6, old.listings), at = $8`,
    [
      source,
      person,
      status,
      detail,
      JSON.stringify(tools),
      JSON.stringify(listings),
      JSON.stringify(NO_LISTINGS),
      now(),
    ],
  );
}

/** The look by which tools are pinned. */
export async function inspectionOf(
  db: EntityManager,
  id: string,
  { inspector }: Source,
): Promise<Omit<InspectionRow, 'tools'> & { tools: OfferedTool[] }> {
  const row: Readonly<InspectionRow> = await db.findOneByOrFail(InspectionRow, {
    source: id,
    person: inspector ?? EVERYONE,
  });
  return { ...row, tools: JSON.parse(row.tools) as OfferedTool[] };
}
